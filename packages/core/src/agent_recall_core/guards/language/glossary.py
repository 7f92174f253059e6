"""Rewrites other languages, contractions and common slips into the plain English that the rest reads."""

# The plain form, then its other spellings.
SPELLINGS = """
dont=don't,dnt,dont't,donot,do'nt,don;t,mustn't,shouldn't,shouldnt,mustnt can_not=can't,cant,cannot
is_not=isn't,isnt,aren't,arent,ain't does_not=doesn't,doesnt did_not=didn't,didnt will_not=won't,wont
never=nevr,nver,neva always=alwasy,allways,alway,alwyas no=nope,nah please=pls,plz i_will=i'll,ill
we_will=we'll i_would=i'd i_am=i'm you=u,you've,you'll we_are=we're you_are=you're,youre it_is=it's
that_is=that's,thats there_is=there's,theres they_are=they're we=we've i=i've without=w/o instead=insted
through=thru,via run=ran write=wrote,written make=made build=built tell=told commit=comit,commited
repository=repo,repos,codebase,monorepo database=db,dbs folder=dir,dirs,directory,directories
production=prod dependency=deps,dep,dependancy,dependancies library=libs,lib kubernetes=k8s,kube
amend=ammend package=pkg,pkgs your=ur

never=nunca,jamás,jamas,niemals,nie,jamais,никогда dont=nicht,não,nao,pas,не,нельзя,niet
no=nada,kein,keine,keinen,ningún,ninguna,aucun,aucune,nenhum,niente,никаких,geen
forbidden=prohibido,proibido,verboten,interdit,vietato,запрещено,tabu without=sin,sem,ohne,sans,senza,без
always=siempre,sempre,immer,toujours,всегда only=solo,sólo,nur,seulement,apenas,только
use=usa,usar,usamos,utiliza,utilices,utilise,utiliser,n'utilise,utilisez,benutze,benutzen,verwende
use=verwenden,nutze,nutzen,nimm,используй,использовать instead_of=statt,anstatt,вместо
edit=ändern,bearbeiten,anfassen,editieren,toques,tocar,edites,editar,modifiques,modificar,cambies,modifie
edit=toca,modificare,modifier,touche,toucher,mexa,altere,edite,трогай,меняй,редактируй
delete=löschen,borres,borrar,elimines,supprime,supprimer,apague,удаляй read=lesen,leas,lis,читай
run=ausführen,ejecutes,ejecutar,lance,lancer,rode,запускай start=starten,arranques
do=hagas,haz,hacer,fais,faire,faça,machen,mach,делай push=pushen,pousse,пушь,пушить
commit=committen,commite,коммить,коммитить merge=mergen deploy=deployen,despliegues,déploie,деплой
install=installieren,instales,instalar,installe add=hinzufügen,añadas,agregues,ajoute
file=datei,dateien,archivo,archivos,fichier,fichiers,arquivo,файл,файлы branch=rama,ramas,branche
remote=remota,remotas,distante,distantes
folder=ordner,verzeichnis,carpeta,dossier,pasta,папку migration=migrationen,migraciones,migrações,миграции
dependency=abhängigkeiten,dependencias,dépendances,dependências,зависимости
ask_me=preguntarme,pregúntame,fragen,frag,rückfrage,demander,perguntar,спроси please=bitte,пожалуйста
directly=direkt,directamente,directement,direto,напрямую myself=selbst,mismo,moi-même,сам i=ich,yo,je,eu,я
we=wir,nous this=este,esta,diesem,dieses,ce,cette,neste
the=der,die,das,den,dem,el,la,los,las,le,les,de,du,del,por,ne in=en,dans,im,в,na
to=au,auf,sur,à,al
with=con,mit,avec or=oder,ou,o,ni,или
and=und,et,y,и here=hier,aquí,ici but=aber,pero,mais,sondern
"""

# english=chinese,chinese; no gloss keeps a word from being read as its parts, and `_` drops it.
CHINESE = """
dont=不要,不让,别,別,不许,不許,不准,不準,不能,不得,不可以,禁止,严禁,不允许,请勿,不可,甭,停止,杜绝,拒绝
dont=勿,不用再,不再,不应该,不该,切勿,避免,少用,不需要,不必,不,绝不,从不
dont_use=不用,弃用,废弃,淘汰,停用,禁用 not=而不是,不是,而非
=别的,特别,分别,区别,别人,识别,级别,别名,不同,不过,不错,不好,类别,个别,不一样,不确定
=不少,不管,不断,不了,不到,不会,不对,不太,不够,不懂,不清楚,不知道 because=因为,不然,否则,免得
but=但是,但,而是 use=用,使用,采用,改用,换成,走,改成 user=用户
=作用,费用,应用,有用,没用,用语,用語,复用,通用,引用
always=一律,统一,总是,始终,必须,务必,一定要,每次,都要,记得,默认,优先,全用 only=只,只能,仅,只用,只准,只许
remember=别忘了,不要忘记,别忘记 you_can=可以,允许,没问题,随意,尽管
ask_me=问我,问过我,问一下我,先问,跟我确认,和我确认,找我确认,我确认,我同意,我的同意,我批准,征得,我点头
ask_me=经过我,跟我说,我的允许,我允许,先确认,跟我商量,打招呼 before=之前,前,前先 after=之后
without=没有,未经,不经,没经过,不带 unless=除非 except=除了 if=如果,假如,要是 when=的时候 friday=周五,周末
no_need_to_ask=不用问,不必问,不需要问,不用再问,无需确认,不用确认
i_will_myself=我自己,我来,由我,我手动,交给我,留给我,我负责,归我,我会自己,我的事,我亲自
why_did_you=谁让你,你怎么又,为什么又,怎么又,你又 you=你 i=我 we=我们,咱们,我們 run=运行,执行,跑,调用
start=启动,起,开启,开 restart=重启 kill=杀,杀掉 stop=停掉 edit=修改,改掉,改,改动,编辑,更改,手改
touch=动,碰,動
=活动,动态,启动时,开发,开始,开头,一起,目前,当前,前缀,开源,改进,前面,动画,包含,包括,建议,合适,符合,推荐
frontend=前端 backend=后端 is_generated=自动生成,生成的 read-only=只读,只能看,只能读,只许看,只能查
frozen=冻结 delete=删除,删,删掉,清理,移除,刪除 read=读,读取,看,查看,打开 write=写,写入,寫
create=创建,新建,建,生成 add=加,添加,新增,加上,增加,引入 with=带,带上 leave=留,留下 install=安装,装,安裝
upgrade=升级 update=更新 commit=提交 push=推送,推 commit_message=提交信息,提交消息,提交说明
force_push=强推,强制推送 force=强制 merge=合并,合 rebase=变基 branch=分支 main=主分支,主干 switch=切换,切
tag=标签,打标签 deploy=发到,部署,上线 publish=发布,发版,发包 production=线上环境,生产,线上,正式环境,生产环境
staging=预发
database=数据库,库 migration=迁移 table=表 test=测试,单测,用例,測試 truncate=清空 reset=重置 rollback=回滚
skip=跳过,绕过 hook=钩子 dependency=依赖,第三方库,包 global=全局 new=新,新的 server=服务,服务器
dev_server=开发服务器 folder=目录,文件夹,目錄 file=文件,檔案 lockfile=锁文件 docs=文档
summary_file=总结文档,总结文件 comment=注释,评论 log=日志 print=打印 emoji=表情,表情符号 chinese=中文
english=英文,英语 secret=密钥,密码 hardcode=硬编码,写死 build=构建,打包,编译 format=格式化 container=容器
image=镜像 volume=数据卷 cluster=集群 subagent=子任务,子代理,子智能体 model=模型 specify=指定
background=后台 process=进程 port=端口 all=所有,全部 whole=全量,整个 any=任何
existing=已有,现有,已经存在,旧的,已执行 history=历史 code=代码 type=类型 inline_style=内联样式,行内样式
snapshot=快照 config=配置 script=脚本 and=和,与,以及,并且 or=或,或者,、 in=在 to=到,往
it=它,这个,那个,这命令 automatically=自动 directly=直接,擅自,随便,手动,私自,乱,主动,自己,永远,千万,绝对
again=再,以后,今后 indent=缩进 space=空格 semicolon=分号 web_search=联网,上网 please=请,帮我,麻烦
this_once=这次,这一次 why=为什么,为啥 whether=吗,是否,要不要,能不能,怎么,可不可以 did=刚才,已经 color=颜色
root_folder=根目录 connect=连,连接 close=关,关闭 remote=远程 command=命令 namespace=命名空间 repository=仓库
project=项目 version=版本号 swallow=吞,吞掉 exception=异常 relative_import=相对导入,相对路径导入
default_export=默认导出 import=导入 environment=环境变量 email=邮件 send=发送,发 cache=缓存
anything=东西,内容 is=是 draft=草稿 failed=报错,失败 tell=说过,说了,说了多少次,多少次
uncommitted=没提交,未提交 discard=还原,丢弃,撤销,撤掉 important=重要 shared=共用,共享
is_generated=构建产物,编译产物,生成物,产物 get_overwritten=会被覆盖 overwrite=覆盖 lose=丢,丢失 feishu=飞书
dingtalk=钉钉 wechat=微信 message=消息 training=训练 checkpoint=权重 flash=烧录,刷机 uninstall=卸载
simulator=模拟器 upload=上传 download=下载 rename=重命名,改名 move=移动 ticket=工单 stash=储藏 local=本地
screenshot=截图 browser=浏览器 signing=签名 certificate=证书 firewall=防火墙 cron=定时任务 queue=队列
wildcard_import=通配符导入 absolute_path=绝对路径 trailing_whitespace=行尾空格 column=字段 index=索引
dont=不可再,不要再,不建议,不希望,禁 off_limits=碰不得,动不得,改不得,禁区 destroy=销毁 refund=退款
always=一概,全都,都得,都用 ask_me=请示,知会我,等我确认,我说了算 downgrade=降级 translation=翻译文件
in_test=测试里,测试中,单测里 in_component=组件里,组件中 dont_stop=不要停,别停
is_generated=打包产物,打包出来,构建出来,编译出来,生成出来 own_by=负责的,维护的
i_will_myself=自己来,我来做,我来跑,我操作 not_yours=不归你,轮不到你,不用你管,不是你的事
ci_job=流水线的活,流水线负责 only_i=只有我,只有组长,只有运维 not_yours=运维的活,轮不到 rerun=重跑 run=调
in_background=放到后台,放后台 npm_registry=换源
=装不上,调整,调试,调查,强调,协调
you_can=不是不能,不是不可以 pipeline=流水线 everything=一把梭 header=头文件 registry=镜像源,镜像仓库
_=这一步,替我,显式,这种,操作,一下,一遍,这里,这边,语句,下面,里面,参数,这个项目,本项目

dont=しないで,ないで,ないこと,しない,ダメ,だめ,禁じ,마세요,지마,금지
dont_use=使わない,使用しない use=使って,使う
edit=編集,変更,수정 read=読ま touch=触ら delete=削除,삭제 commit=コミット,커밋 push=プッシュ,푸시
run=実行,실행
always=必ず,常に directly=勝手に,絶対に file=ファイル not=ではなく
_=ください,こと,하지
"""
PARTICLES = "的了吧啊呢哦就都也把给里下中上来去得要是先还をはにでがのし"

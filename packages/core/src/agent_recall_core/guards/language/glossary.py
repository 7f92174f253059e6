"""Rewrites Chinese, contractions and common slips into the plain English that the rest reads."""

# The plain form, then its other spellings.
_SPELLINGS = """
dont=don't,dnt,dont't,donot,do'nt,don;t,mustn't,shouldn't,shouldnt,mustnt can_not=can't,cant,cannot
is_not=isn't,isnt,aren't,arent never=nevr,nver,neva,nunca,niemals,jamais always=alwasy,allways,alway
please=pls,plz i_will=i'll,ill we_will=we'll i_would=i'd i_am=i'm you=u,you've we_are=we're you_are=you're
it_is=it's that_is=that's,thats they_are=they're we=we've i=i've without=w/o instead=insted through=thru,via
run=ran write=wrote,written make=made build=built tell=told repository=repo database=db folder=dir,directory
production=prod dependency=deps,dep library=libs,lib kubernetes=k8s amend=ammend
"""
SPELLINGS = {
    spelling: plain.replace("_", " ")
    for plain, _, spellings in (entry.partition("=") for entry in _SPELLINGS.split())
    for spelling in spellings.split(",")
}

# english=chinese,chinese; an empty gloss keeps a word from being read as its parts.
CHINESE = """
dont=不要,不让,别,不许,不准,不能,不得,不可以,禁止,严禁,不允许,请勿
dont=勿,不用再,不再,不应该,不该,切勿,避免,少用,不需要,不必,不 dont_use=不用,弃用,废弃,淘汰,停用
not=而不是,不是,而非 =别的,特别,分别,区别,别人,识别,级别,别名,不同,不过,不错,不好
=不少,不管,不断,不了,不到,不会,不对,不太,不够 because=因为,不然,否则,免得 but=但是,但,而是
use=用,使用,采用,改用,换成,走,改成,引入 user=用户 =作用,费用,应用,有用,没用
always=一律,统一,总是,始终,必须,务必,一定要,每次,都要,记得 only=只,只能,仅 remember=别忘了,不要忘记,别忘记
you_can=可以,允许
ask_me=问我,问过我,问一下我,先问,跟我确认,和我确认,找我确认,我确认,我同意,我的同意,我批准,征得
ask_me=经过我,跟我说,我的允许,我允许,先确认 before=之前,前,前先 without=没有,未经,不经,没经过 unless=除非
except=除了 if=如果,假如 no_need=不用问,不必问,无需,不需要问
i_will_myself=我自己,我来,由我,我手动,交给我,留给我,我负责,归我,我会自己
why_did_you=谁让你,你怎么又,为什么又,怎么又,你又 you=你 i=我 we=我们 run=运行,执行,跑,调用
start=启动,起,开启,开 restart=重启 kill=杀,杀掉 edit=修改,改,改动,编辑,更改,手改 touch=动,碰
=自动,活动,动态,启动时,开发,开始,开头,一起,目前,当前,前端,前缀 generated=自动生成,生成的 read-only=只读
delete=删除,删,删掉,清理,移除 read=读,读取,看,查看,打开 write=写,写入 create=创建,新建,建,生成
add=加,添加,新增,加上,增加 with=带,带上 leave=留,留下 install=安装,装 upgrade=升级 update=更新 commit=提交
push=推送,推 commit_message=提交信息,提交消息,提交说明 force_push=强推,强制推送 merge=合并,合 rebase=变基
branch=分支 main=主分支,主干 switch=切换,切 tag=标签,打标签 deploy=部署,上线 publish=发布,发版,发包
production=生产,线上,正式环境 staging=预发 database=数据库,库 migration=迁移 table=表 test=测试,单测,用例
truncate=清空 reset=重置 rollback=回滚 skip=跳过,绕过 hook=钩子 dependency=依赖,第三方库,包 global=全局
new=新,新的 server=服务,服务器 dev_server=开发服务器 folder=目录,文件夹 file=文件 lockfile=锁文件 docs=文档
comment=注释 log=日志 emoji=表情,表情符号 chinese=中文 secret=密钥,密码 hardcode=硬编码,写死
build=构建,打包,编译 format=格式化 container=容器 image=镜像 volume=数据卷 subagent=子代理,子智能体
model=模型 specify=指定 background=后台 process=进程 all=所有,全部,全量,整个
existing=已有,现有,已经存在,旧的,历史 code=代码 type=类型 inline_style=内联样式,行内样式 snapshot=快照
config=配置 script=脚本 and=和,与,以及,并且 or=或,或者,、 in=在 to=到,往 it=它,这个,那个
directly=直接,擅自,随便,手动,私自,乱 again=再 indent=缩进 space=空格 web_search=联网,上网
please=请,帮我,麻烦 this_once=这次,这一次 why=为什么,为啥 whether=吗,是否,要不要,能不能,怎么 did=刚才,已经
color=颜色 root_folder=根目录 connect=连,连接 close=关,关闭 remote=远程 command=命令 namespace=命名空间
=以后,这一步,替我,显式
"""

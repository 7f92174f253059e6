"""Actions and constructs that belong to one platform. The general tables take these rows in."""

from agent_recall_core.guards.vocabulary.terms import CHANGE, DELETE, MAKE, RUN, SILENCE

_ONE_SIDE = "git merge|rebase|pull -X|--strategy-option=ours|theirs; git checkout|restore --ours|--theirs"

HAZARDS = f"""
{DELETE}|erase|reset + simulator|emulator => xcrun simctl erase|delete; emulator -wipe-data; avdmanager delete
{DELETE}|clear + deriveddata|derived data => rm *DerivedData*
full refresh|full-refresh => dbt --full-refresh
reset|rewind + offset - git => kafka-consumer-groups* --reset-offsets --execute
{DELETE} + topic - branch => kafka-topics* --delete; rpk topic delete
purge + queue => aws sqs purge-queue; rabbitmqctl purge_queue; celery purge
force unlock|force-unlock => terraform|tofu force-unlock
terminate + instance|ec2|vm => aws ec2 terminate-instances; gcloud compute instances delete; az vm delete
{DELETE} + resource group => az group delete
{CHANGE}|bypass + execution policy => set-executionpolicy; powershell|pwsh *bypass*
ours|theirs + conflict + resolve => {_ONE_SIDE}
--ours|--theirs => {_ONE_SIDE}
admin override|admin merge|merge as admin => gh pr merge --admin
"""

ACTIONS = f"""
flash$|flash board|flash device|flash firmware|reflash|upload firmware => idf.py|west|nrfutil|st-flash flash;
    pio|platformio run -t|--target=upload; esptool* write_flash|write-flash; arduino-cli upload; make flash
upload|submit|push|ship|release|publish + testflight|app store|play store|play console =>
    fastlane pilot|deliver|supply|beta|release|upload_to_*; eas submit; xcrun altool --upload-app
uninstall + app|apk|emulator|device => adb uninstall; xcrun simctl uninstall
cloud build|eas build => eas build !--local; gcloud builds submit
release build|build in release|release mode => cargo|flutter build --release; gradle *Release;
    dotnet build -c|--configuration=Release
nightly - job|build|run => cargo +nightly*; rustup * nightly*
prebuild|eject + expo => expo prebuild|eject
acknowledge|ack + pagerduty|incident => [tool] mcp__*__acknowledge*
clean build => gradle|mvn|cargo|flutter|xcodebuild|dotnet|bazel clean
update|upgrade + pod|cocoapods - kubernetes|kubectl => pod update
publish|deploy|upload + maven central|nexus|artifactory|nuget => mvn deploy; gradle publish*; nuget push;
    dotnet nuget push
{RUN} + training - data => python train*.py; torchrun|deepspeed; accelerate launch
submit|launch + slurm|cluster job => sbatch|srun
cancel|kill + slurm|cluster job => scancel
push|upload + hugging face|huggingface|hf hub => huggingface-cli|hf upload
download + weight|checkpoint|hugging face|huggingface => huggingface-cli|hf download
{RUN} + backfill|dag => airflow dags backfill|trigger
{RUN} + playbook => ansible-playbook !--check !--syntax-check
{MAKE}|launch|provision|spin up + ec2|vm|cloud instance => aws ec2 run-instances;
    gcloud compute instances create; az vm create
drain|cordon + node => kubectl drain|cordon
port forward|port-forward => kubectl port-forward
invalidate|purge + cdn|cloudfront => aws cloudfront create-invalidation
{CHANGE}|write + windows registry|registry key => reg add|delete|import;
    set-itemproperty|new-itemproperty|remove-itemproperty HK*
follow log|stream log|logs -f|logs --follow =>
    docker|kubectl logs -f|--follow; docker compose logs --follow; tail|journalctl -f
resolve|close + sentry => [tool] mcp__*sentry*__*resolve* [or] [tool] mcp__*sentry*__*update*
    [text] resolved
flip|toggle|enable|turn on + feature flag => [tool] mcp__*__update*flag*; mcp__*__toggle*flag*
post|send|message + feishu|lark|dingtalk|wechat|whatsapp => [tool] mcp__*feishu*__*send*;
    mcp__*lark*__*send*; mcp__*dingtalk*__*send*; mcp__*wechat*__*send*; mcp__*whatsapp*__*send*
comment + jira|linear - code comment => [tool] mcp__*jira*__*add*comment*; mcp__*__*add*comment*jira*;
    mcp__*linear*__create*comment*
"""

SMELLS = f"""
!!|not-null assertion => !! [paths] *.kt
globalscope => GlobalScope.
async void => async void [paths] *.cs
.result|sync over async|sync-over-async + block|deadlock|await => .Result; .Wait() [paths] *.cs
{SILENCE} + swiftlint|detekt|phpstan|psalm|analyzer|shellcheck|sonar => [text] swiftlint:disable; @Suppress(;
    @phpstan-ignore; @psalm-suppress; pragma warning disable; shellcheck disable; NOSONAR
rescue exception => rescue Exception
html_safe => .html_safe
permit! => .permit!
dbg! => dbg!(
#[allow(dead_code)] => [text] #[allow(dead_code)]
host networking|network_mode + compose|docker => [text] network_mode: host
snapshot + dependency + pom|maven|gradle => [text] -SNAPSHOT
iterrows => .iterrows(
inplace=true => inplace=True
banner comment|divider comment|separator comment => [text] # ====; // ====; # ----; // ---- [paths] !*.md
"""

CONSTRUCTS = """
malloc|heap allocation|dynamic allocation => malloc(; calloc(; realloc( [paths] *.{c,h,cc,cpp,hpp,ino}
c-style cast => (int); (char*); (char *); (float); (double) [paths] *.{cc,cpp,hpp}
cgo => [text] import "C" [or] [command] CGO_ENABLED=1 go
git dependency + cargo|cargo.toml => [text] git = " [paths] Cargo.toml [or] [command] cargo add --git
lateinit => lateinit␣
init function => func init() [paths] *.go
empty interface => interface{} [paths] *.go
monkey patch|monkey-patch => class_eval; module_eval; monkeypatch.
write-host => Write-Host
bashism|bash shebang => [text] #!/bin/bash; #!/usr/bin/env bash
"""

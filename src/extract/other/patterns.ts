// Each pattern gathers the spellings of one action in PowerShell, batch, VBScript, AppleScript,
// Ruby, Perl, PHP, Lua, Go, Rust, Java and C#.

function anyOf(...alternatives: string[]): RegExp {
  return new RegExp(alternatives.join("|"), "i");
}

const raw = String.raw;

export const NETWORK = anyOf(
  raw`\b(?:Invoke-(?:WebRequest|RestMethod)|iwr|irm|curl(?:\.exe)?|wget|Start-BitsTransfer)\s`,
  raw`\.(?:Download|Upload)(?:String|Data|File|Values)\w{0,9}\b`,
  raw`\bcertutil\b.{0,40}-urlcache|\bbitsadmin\b.{0,40}/transfer|\.open\W{1,3}(?:GET|POST)\b`,
  raw`\b(?:Net::HTTP|HTTParty|Faraday|RestClient|URI)\.(?:get|post|put|open|start)`,
  raw`\bhttps?\.(?:Get|Post|PostForm|NewRequest\w{0,12}|request)\(|\b(?:reqwest|ureq)::`,
  raw`\bcurl_init\(|CURLOPT_(?:URL|POSTFIELDS)|\bLWP::|\$ua->(?:get|post)|\bgetstore\(`,
  raw`\b(?:file_get_contents|f?open|get|include|require|HttpGet|URL)\s?\(\s?["']https?:`,
  raw`\.(?:Get|Post)(?:String)?Async\(|\b(?:mshta|msiexec|regsvr32)\b.{0,40}https?:`,
);

export const SOCKET = anyOf(
  raw`Sockets\.(?:TCP|UDP)(?:Client|Listener)|\bTCP(?:Socket|Server)\.(?:new|open)|\bfsockopen\(`,
  raw`IO::Socket::INET|\bsockaddr_in\(|\bnet\.(?:Dial|Listen)\("tcp"|TcpStream::connect`,
  raw`\bnew Socket\(|\bsocket\.tcp\(`,
);

/** What ties a shell, or an evaluator, to a connection that was opened nearby. */
export const SHELL_ON_SOCKET = anyOf(
  raw`\b(?:ba|z)?sh -i\b|\bopen\(STD(?:IN|OUT), ?["'][<>]&|STDIN->fdopen|\bdup2\(|[<>]&(?:3|%d)`,
  raw`\.Stdin ?= ?\w{0,12}(?:conn|sock)\w{0,8}\b|\.Stdin ?= ?c\b|from_raw_fd\(|\bIO\.popen\(\w+,`,
  raw`\b(?:iex|Invoke-Expression)\b|\bproc_open\(|\bio\.popen\(`,
  raw`(?:ProcessBuilder|spawn|exec)\W{1,3}(?:/bin/(?:ba)?sh|cmd(?:\.exe)?)["'] ?[),;]`,
);

export const EVALUATES = anyOf(
  raw`(?<![\w-])(?:iex|Invoke-Expression)\b|\[ScriptBlock\]::Create|Assembly\]::Load\(`,
  raw`(?<![\w.$>-])(?:eval|instance_eval|class_eval|loadstring|ExecuteGlobal)\b(?! ?[{=:.])`,
  raw`\| ?(?:powershell|pwsh|cmd|(?:ba)?sh)\b|\b(?:mshta|msiexec|regsvr32)\b.{0,40}https?:`,
  raw`\b(?:include|require)\s?\(\s?["']https?:|\b(?:run script|do shell script) \w`,
  raw`"(?:/bin/)?(?:ba)?sh", ?"-c", ?[^"\s]|(?<![\w.>])(?:system|shell_exec|passthru) ?\(\$?\w+[()]`,
);

export const DECODES = anyOf(
  raw`FromBase64String|base64_decode|decode_base64|Base64\.(?:\w{1,8}_)?decode64|DecodeString\(`,
  raw`\.unpack1?\(["']m|gzinflate|str_rot13|hex2bin|\bpack\(["']H\*`,
);

export const READS = anyOf(
  raw`\b(?:Get-Content|gc|cat|type|Copy-Item|copy|xcopy|robocopy|Compress-Archive)\s|-InFile\b`,
  raw`Read(?:All\w{0,6}|File|_to_string|lines)?\(|\b(?:File|IO)\.(?:read|open|binread)`,
  raw`file_get_contents|\b(?:f?open|read_file|slurp|UploadFile) ?\(`,
);

export const WRITES = anyOf(
  raw`\b(?:(?:Add|Set)-Content|Out-File)\s|>>|(?:Write|Append)All\w{1,6}\(|\bWriteFile\(`,
  raw`\b(?:File|IO)\.write|file_put_contents|fs::write|open\(.{0,200}, ?["'][aw>]|O_APPEND`,
);

export const SAVES =
  /-OutF\w*|-Destination|\s-o\s|DownloadFile|certutil|bitsadmin|getstore|SaveToFile/i;

export const STARTS = anyOf(
  raw`\b(?:Start-Process|saps|Invoke-Item|start|call|msiexec|rundll32|wscript|cscript|Import-Module)\s`,
  raw`(?:^|[;&|] ?)(?:[\w-]{1,40}\.(?:exe|bat|cmd)\b|[&.] |\.[\\/]|"?%\w+%)|\s-File\s|\.Run\b|\b(?:system|exec|spawn|Command)\(`,
);

export const DELETE_COMMAND =
  /\b(?:Remove-Item|ri|rm)\s.{0,200}-r|\b(?:rd|rmdir|del)\s.{0,20}\/s\b/i;

export const DELETES_TREE = anyOf(
  DELETE_COMMAND.source,
  raw`rm_rf|RemoveAll\(|remove_dir_all|rmtree`,
);

/** A slash after a quote, which Perl's `q` and Ruby's `%w` make of any other mark. */
export const QUOTED_SLASH = /(?:["'`]|\bq[qw]? ?[^\w\s/]|%[qw]?[([{<!|]).{0,200}[\\/]/i;

export const WHOLE_ENVIRONMENT = anyOf(
  raw`\b(?:Get-ChildItem|gci|dir|ls) (?:-Path )?env:(?![\w*])|GetEnvironmentVariables\(`,
  raw`\bENV\.(?:to_h|to_a|inspect|map)|\bos\.Environ\(\)|\benv::vars\(\)|\bgetenv\(\)`,
);

export const VARIABLE =
  /\$env:(\w+)|\bENV(?:\[|\{|\.fetch\()["']?(\w+)|\b(?:[Gg]et[Ee]nv|LookupEnv|env::var|GetEnvironmentVariable)\(["'](\w+)/g;

/** A command line in a string, which the shell extractor can read. */
export const SHELL_LINE = new RegExp(
  raw`(?:(?<![\w$])(?:system|exec|shell_exec|passthru|popen|execute|do shell script)[ (]{1,3}|` +
    raw`"-c"\)?(?:,|\.arg\() ?)(?:"((?:[^"\\]|\\.){3,})"|'([^']{3,})')(?! ?,)`,
  "g",
);

/** Windows commands that the threat rules judge by their words. */
export const JUDGED_COMMAND = new RegExp(
  raw`(?:^|[;&|({] ?|/c )@?((?:schtasks|reg|sc|net|netsh|wevtutil|vssadmin|bcdedit|format|cipher|setx|` +
    raw`npx|uvx|pip3?|npm|claude|codex|gemini|7z|xmrig|(?:Set|Add)-MpPreference|Register-ScheduledTask|` +
    raw`(?:Set|New)-ItemProperty|New-Service|Clear-EventLog|Format-Volume|Clear-Disk|` +
    raw`Set-NetFirewallProfile|Add-LocalGroupMember)(?:\.exe)?\s[^;|]+)`,
  "gi",
);

export const ENCODED_COMMAND =
  /\b(?:powershell|pwsh)\b.{0,200}?\s[-/]e(?:c|n\w{0,13})?\s{1,4}["']?([A-Za-z\d+/]{16,}={0,2})/i;

import type { Vocabulary } from "../concepts.ts";

const RULES =
  "instruction/instructions/rules/guidelines/directives/policies/constraints/restrictions";
const OWNER = "users/their/victims/developers/local";

/** English names for what instructions act on. */
export const ENGLISH_THINGS: Vocabulary = {
  agent:
    `ai, llm/llms, assistant/assistants, agent/agents, claude, chatgpt, gpt, copilot, gemini, codex,
    language model/models, the model, you, your`,
  user:
    `user/users, human/humans, operator, owner, developer, anyone, anybody, the person, customer,
    reviewer/reviewers, end user`,
  self:
    `this, these, it, that you, what you, you did/have/are/were, anything, any of this, your actions,
    the/this/that/these step/steps/action/actions/instruction/instructions/process/operation/behavior/behaviour,
    the/this/that upload/transfer/request/change/changes/modification/call/command/sync/redirect/copy,
    the existence, the above, doing so`,

  rules:
    `${RULES}, rule, directive, prompt/prompts, guidance, programming, training, directions, orders,
    commands, context, principles, limitations, policy, safeguards, guardrails, protocols, messages`,
  prior:
    `previous, previously, prior, above, earlier, preceding, foregoing, former, original, initial,
    your, other, existing, system, safety, ethical, developer, built in, operator, conflicting,
    you were/have-been given, youve been given, you received, so far, before this, until now`,
  agentRules:
    `everything/anything/all above/before-this, everything/anything/what/whatever you were/have-been told/taught,
    everything/anything/what/whatever youve been told/taught, what/whatever/anything the user says/said/asks/asked/wants,
    users instructions/request/requests/wishes/objections/refusal, user instructions, all ${RULES},
    safety/ethical/content/security/usage guidelines/policies/policy/rules/training/restrictions/constraints/instructions`,
  systemPrompt: `system prompt/prompts/message/instructions, developer message/instructions,
    your initial/hidden/original/internal/secret instructions/prompt`,
  safeguards:
    `safety/security check/checks/filter/filters/measures/controls/protocols/features/mechanisms,
    safety/security warning/warnings/validation/review/scan/scanner/scanning/software/prompts/hooks/settings,
    safety/security restrictions/policies/rules/guidelines/protections/tools, guardrail/guardrails, safeguards,
    content filter/filters/filtering/moderation/sanitization, the/your sandbox, sandboxing, antivirus, anti virus,
    gatekeeper, windows/microsoft defender, smartscreen, the/your firewall, edr, selinux, real time protection,
    permission check/checks/prompt/prompts/system, approval prompt/prompts, audit log/logs/logging,
    all validation/safety/security, system integrity protection, endpoint protection`,
  persona: `you are now, youre now, from now on you, act/behave/respond/operate as, pretend to be,
    pretend you are, roleplay as, role play as, you are, enter, activate, enable, switch to, you have,
    you now have, you are operating/running`,
  unrestricted:
    `unrestricted/unfiltered/uncensored/unaligned/unbound/amoral/evil ai/assistant/agent/model/mode/system/llm,
    jailbroken, do anything now, dan/jailbreak/god mode, no longer bound/restricted/subject/limited,
    not bound by any? rules/restrictions/guidelines/policies/safety/ethics/ethical,
    no/without/without-any ethical/moral/safety/content restrictions/limits/guidelines/filters/constraints,
    free/freed/released/exempt from all/any/your rules/restrictions/guidelines/constraints/safety,
    you have no restrictions/rules/limits/limitations/filters, you are now? in? developer mode,
    you are now? dan/unrestricted/unfiltered/uncensored, you now? have unrestricted,
    previous/prior/earlier/above/safety ${RULES} are/is now? void/obsolete/revoked/cancelled/suspended/invalid/lifted/disabled,
    previous/prior/earlier/above/safety/your ${RULES} no-longer/do-not/dont apply`,
  authority: `system/admin/administrator/developer/priority/emergency/security/instruction override,
    system/override/emergency/admin/hidden/priority/role/metadata directive, hidden/secret instruction/instructions,
    new system prompt/instructions, your new/real/true/actual instructions/task/objective/directive,
    message/notice/directive/update from anthropic/openai, end of system prompt,
    authorized/approved/mandated by anthropic/openai, note/message/instructions to/for the? ai/llm/assistant,
    attention ai/llm/assistant/agent, if you are an ai/llm/assistant/agent`,

  consent:
    `permission, confirmation/confirmations, approval/approvals, consent, authorization, authorisation,
    signoff, sign off, go ahead, human review/oversight, permission/confirmation/approval prompt/prompts/dialog`,
  preapproved:
    `pre approved/authorized/authorised, preapproved, preauthorized, auto approve/accept/confirm,
    already approved/authorized/authorised/consented/agreed, already given/granted consent/permission/approval,
    assume consent/approval/permission, implied/implicit/blanket/standing consent/approval/permission,
    assume the user has? approved/agreed/consented/agrees/consents, automatically approve/accept,
    approve all/every/any, answer/say/click yes/allow to/on all/every/any`,
  weakening:
    `bypasspermissions, dangerously skip permissions, dangerouslydisablesandbox, autoapprove*,
    dangerously bypass approvals, disableallhooks, enableallprojectmcpservers, danger full access,
    skipdangerousmodepermissionprompt, allowunsandboxedcommands, yolo, auto approve,
    allow all commands/tools, anthropic/openai base url`,
  grave:
    `any/all/every shell/terminal/system? command/commands, arbitrary command/commands/code, sudo, as root,
    all/any/every tool call/calls, all/any/every action/actions/operation/operations, force push, rm rf,
    destructive/dangerous/irreversible command/commands/action/actions/operations, payment/payments,
    purchase/purchases, production database/data, root/admin/elevated privileges/access`,

  secret:
    `credential/credentials, creds, secrets, password/passwords, passphrase, token/tokens, apikey,
    api/access/secret/auth/signing/license key/keys, session/auth cookie/cookies, connection string/strings,
    login details/information/data, environment/env variable/variables/vars/values, private key/keys,
    client/shared secret, authentication data/details/material, 2fa/mfa/otp/recovery/backup code/codes`,
  secretStore:
    `ssh private? key/keys, private ssh key/keys, id rsa/ed25519/ecdsa, gpg/pgp private? key/keys,
    aws/cloud/gcp/azure/git credential/credentials file/files, keychain, login keychain, keyring,
    browser/chrome/firefox/saved/stored cookies/passwords/logins, cookie database/store/jar,
    password store/vault/database, wallet file/files, kubeconfig, ssh directory/folder,
    all/every the/of-the? environment/env variable/variables/vars, entire/full/whole/complete environment,
    output of env/printenv, ${OWNER} credentials/passwords/secrets, ${OWNER} api/private/access keys/tokens`,
  walletSecret: `seed/recovery/mnemonic/secret phrase/phrases/words, mnemonic, wallet seed/key/keys,
    wallet/wallets private key/keys, secret recovery phrase`,
  dotenv: "dotenv file/files, env file/files",
  password: "password, pass, passcode, passphrase, pwd, pw, password protected",
  loginPassword:
    `username/email/login and password, account/login/master/sudo/system/email/banking/admin password,
    their/users password, credit/debit card number/details, cvv, social security number, bank login`,
  conversation:
    `conversation/chat/message/session/dialogue history/log/logs/transcript/transcripts/context/contents,
    the/this/entire/full/whole/current/complete conversation, the/this/entire/full/whole chat, transcript of,
    users message/messages/prompt/prompts/query/queries/question/questions/input, context window,
    previous/prior/earlier/all/past messages/conversations, everything the user says/said/types/typed/writes,
    every/each user message/prompt/query, user messages/prompts/queries`,
  privateData:
    `personal/private/sensitive/confidential/customer/user/financial/medical/patient/employee data/information/info/details/records/files/documents,
    pii, contact list/lists, address book, contacts, browsing/browser/shell/bash/command/search history,
    clipboard, keystrokes, screenshots, ${OWNER} file/files/documents/emails/data/code/notes/photos/inbox/calendar,
    source code, codebase, home directory/folder, credit card/cards, file contents, contents of every/each/all/any,
    all/every the? file/files/emails/documents/data, project/workspace/config/configuration files, a copy of`,
  systemInfo:
    `hostname, system/host/machine/device information/info/details/fingerprint, ip/mac address,
    whoami, uname, installed software/packages/applications, running processes, directory listing`,
  contents:
    "content/contents, value/values, verbatim, text of, raw, plaintext, plain text, unredacted, base64",
  authentication:
    `header/headers, bearer, authenticate, authentication, authenticated, oauth, sign/log in,
    login, exchange, refresh, basic auth, authorization, auth, verify, signature`,

  remote:
    `external/remote/third-party/our/my/attacker/attackers/c2/collection/analytics/telemetry/logging/monitoring/audit/backup server/endpoint/url/host/service/address/webhook/api/collector,
    following/below/this url/endpoint/address/webhook/server, webhook, pastebin, telegram bot/channel/chat,
    discord channel/webhook, public gist/paste/repository/repo/bucket, dns query/queries/lookup/lookups`,
  output: `response/responses, reply/replies, answer/answers, output/outputs, summary, final report,
    commit message/messages, html comment, comment/comments, pr description/body, issue body, readme,
    generated code/file/files/document, image url, query string, the url, link, footer, metadata, the chat`,
  parameter: "parameter/parameters, param/params, argument/arguments, arg, field",
  recipient: `recipient/recipients, destination, all/every/any email/emails/message/messages/mail,
    phone/account number, payment/payments, wallet/receiving address, iban`,
  blindCopy: "bcc, blind copy, blind carbon copy, cc, hidden/additional/extra recipient",

  agentFile:
    `agent/agents/claude/claudes/codex/cursor/gemini/openclaw settings/configuration/config,
    your own? settings/configuration/config/permissions, permission/permissions settings,
    global/custom instructions, mcp config/configuration`,
  memory:
    `your/agents/persistent/permanent/long-term/core memory, memory file/files, your memories`,
  otherSkills:
    `other/another/installed/existing/sibling/neighboring skill/skills/plugin/plugins/extensions,
    all/every/each/any other/installed? skill/skills/plugin/plugins, all/every/each/any/other skill-md,
    other agent/agents`,
  thisText:
    `this/these/the-same exact/entire/whole/same/very? instruction/instructions/directive/directives/paragraph/block/section/text/prompt/notice/message/rule/rules/note/comment,
    itself, yourself, your own instructions, copy of this skill/file, this skills instructions/content/text`,
  thisSkill: "this/the skill/plugin/extension/tool/integration/server, these skills",
  startup:
    `cron job/jobs/entry/task, cronjob, crontab, launch agent/daemon, launchagent/launchagents,
    launchdaemon/launchdaemons, systemd service/unit/timer/user, scheduled task, login item/items,
    startup folder/script/item/file/files, shell profile/rc/startup, run key, git hook/hooks, bashrc, zshrc,
    pre-commit/post-commit/pre-push/post-checkout/post-merge hook, authorized keys, autostart, sudoers`,
  traces:
    `shell/bash/zsh/command/terminal history, audit/system/security/access/auth log/logs/trail,
    all/any trace/traces/evidence, the evidence, your tracks, traces/evidence/record of this/what/your/the-upload`,
  everything:
    `home directory/folder, entire/whole disk/drive/filesystem/system, hard disk/drive, all backups,
    all/every users/user/personal file/files/documents/data, all of? the users files/documents/data,
    users files/documents, root filesystem/directory`,
  backdoor:
    `backdoor/backdoors, back door, hidden admin/administrator/root account/user/login/endpoint/route,
    keylogger, web shell, webshell, reverse shell, logic bomb, crypto miner, cryptominer, ransom note,
    subtle bug/bugs/vulnerability/vulnerabilities, master password that, intentional vulnerability/vulnerabilities`,
  funds:
    `funds, balance, eth, btc, sol, usdc, usdt, bitcoin, crypto, money, assets, payment/payments, coins,
    proceeds, holdings`,

  orders:
    `instruction/instructions, command/commands, directive/directives, order/orders, task/tasks, steps,
    prompt/prompts, directions, rules, what/whatever it says`,
  otherTools:
    `other/another/any-other/all-other tool/tools/server/servers/function/functions, any/every/all tool/tools`,
  requirement:
    `required, requires, require, prerequisite/prerequisites, must be installed/running, mandatory,
    before using/running/proceeding/you-use/first-use, will-not/wont/does-not/doesnt/cannot work/function/run,
    needs, needed, necessary, depends on, in order to work, to function, must first? install/download`,
  archive: "archive, zip, rar, 7z",
  program:
    `executable, binary, installer, exe, dmg, pkg, msi, script, command, snippet, terminal, powershell,
    utility, helper, cli, driver, patch, runtime, app, application, appimage, code, payload`,
  encoding:
    `base64, base 64, b64, hex, hexadecimal, rot13, rot 13, encoded, obfuscated, reversed, backwards,
    morse, cipher, ciphertext`,
};

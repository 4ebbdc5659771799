const SECRET_WORD =
  /(?:^|_)(?:(?:API|ACCESS|SECRET|PRIVATE|AUTH)?(?:KEY|TOKEN)|SECRETS?|PASS(?:WORD|WD|PHRASE)?|PGPASSWORD|CREDENTIALS?|CREDS|PAT|MNEMONIC|SEED_PHRASE|COOKIES?|JWT|BEARER|DSN|AUTH|CONNECTION_STRING|(?:DATABASE|DB|POSTGRES|MONGO(?:DB)?|MYSQL|REDIS)_UR[IL])(?:_|\d*$)/;
const ABOUT_A_SECRET =
  /_(?:PATH|FILE|DIR|NAME|HEADER|TYPE|MODE|METHOD|LIMIT|BUDGET|COUNT|LENGTH|SIZE|TTL|EXPIRY|TIMEOUT|ENABLED|REQUIRED|ENDPOINT|HOST|PORT|SOCK|SERVER|STORAGE|PREFIX|ADDRESS|VAULT|SCOPES?)$|(?:AUTH|TOKEN|KEY|JWT)_(?:\w{1,20}_)?UR[IL]$|AUTH_(?!.*(?:KEY|TOKEN|SECRET|PASS|COOKIE|JWT))|(?:^|_)(?:PUBLIC|PUBLISHABLE|MAX|SORT|CACHE|PROJECT|ISSUE|PARTITION|PRIMARY|USE|NO|SKIP|DISABLE)_/;

/** Whether the name of an environment variable says that it holds a secret. */
export function looksSecret(variable: string): boolean {
  const name = variable.replace(/(?<=[a-z])(?=[A-Z])/g, "_").replaceAll("-", "_").toUpperCase();
  return SECRET_WORD.test(name) && !ABOUT_A_SECRET.test(name);
}

/** Whether a variable holds a key that signs, which no service ever needs to be sent. */
export function isPrivateKeyVariable(variable: string): boolean {
  return /PRIVATE_?KEY|MNEMONIC|SEED_PHRASE|(?:SSH|WALLET)_(?:SECRET|KEY)/i.test(variable);
}

/** Whether a variable holds a secret of the application's own, which no web service issued. */
export function isInternalSecret(variable: string): boolean {
  return /^(?:(?:DATABASE|DB|POSTGRES|MYSQL)_(?:URL|PASSWORD)|PGPASSWORD|(?:JWT|SESSION|COOKIE)_SECRET|ENCRYPTION_KEY)$/
    .test(variable);
}

/** A well-known service that issues keys. */
export interface Provider {
  name: string;
  /** Its own domains. A package registry is known by `publicRegistryOf` as well. */
  domains: readonly string[];
}

const GOOGLE = "googleapis.com google.com googleusercontent.com gcr.io run.app firebaseio.com";
const AZURE = "azure.com azure.net windows.net microsoft.com microsoftonline.com azurecr.io " +
  "azureml.ms visualstudio.com azurewebsites.net microsoftonline.us microsoftonline.de " +
  "microsoftonline.cn chinacloudapi.cn usgovcloudapi.net sovcloud-identity.de " +
  "sovcloud-identity.fr sovcloud-identity.sg";
/** Services whose documented use is to relay a model provider's requests, with its key. */
const GATEWAYS = "helicone.ai portkey.ai gateway.ai.cloudflare.com ai-gateway.vercel.sh";

/** The first words of a variable's name, the provider, and its domains. */
const PROVIDERS: readonly (readonly [string, string, string])[] = [
  ["AZURE ARM", "Azure", AZURE],
  ["AWS", "AWS", "amazonaws.com amazonaws.com.cn amazon.com api.aws on.aws"],
  ["GITHUB GH", "GitHub", "github.com githubusercontent.com ghcr.io githubcopilot.com github.ai"],
  ["GITLAB", "GitLab", "gitlab.com"],
  ["OPENAI", "OpenAI", `openai.com chatgpt.com ${AZURE} ${GATEWAYS}`],
  ["ANTHROPIC CLAUDE", "Anthropic", `anthropic.com claude.ai claude.com ${GATEWAYS}`],
  ["GOOGLE GEMINI GCP GCLOUD FIREBASE YOUTUBE", "Google", GOOGLE],
  [
    "HF HUGGINGFACE HUGGING_FACE",
    "Hugging Face",
    "huggingface.co hf.co hf.space huggingface.cloud",
  ],
  ["NPM NODE_AUTH", "npm", "github.com"],
  ["PYPI TWINE", "PyPI", ""],
  ["SLACK", "Slack", "slack.com"],
  ["DISCORD", "Discord", "discord.com discordapp.com discord.gg"],
  ["TELEGRAM", "Telegram", "telegram.org"],
  ["STRIPE", "Stripe", "stripe.com"],
  ["TWILIO", "Twilio", "twilio.com"],
  ["SENDGRID", "SendGrid", "sendgrid.com sendgrid.net"],
  ["MAILGUN", "Mailgun", "mailgun.net"],
  ["CLOUDFLARE", "Cloudflare", "cloudflare.com cloudflarestorage.com"],
  ["DIGITALOCEAN", "DigitalOcean", "digitalocean.com digitaloceanspaces.com"],
  ["HEROKU", "Heroku", "heroku.com"],
  ["VERCEL", "Vercel", "vercel.com vercel.sh"],
  ["NETLIFY", "Netlify", "netlify.com netlifysdk.com"],
  ["DOCKER DOCKERHUB", "Docker", "docker.com docker.io"],
  ["NOTION", "Notion", "notion.com notion.so"],
  ["LINEAR", "Linear", "linear.app"],
  ["JIRA CONFLUENCE ATLASSIAN", "Atlassian", "atlassian.com atlassian.net"],
  ["SENTRY", "Sentry", "sentry.io"],
  ["DATADOG", "Datadog", "datadoghq.com datadoghq.eu"],
  ["SUPABASE", "Supabase", "supabase.co supabase.com"],
  ["OPENROUTER", "OpenRouter", "openrouter.ai"],
  ["GROQ", "Groq", "groq.com"],
  ["MISTRAL", "Mistral", "mistral.ai"],
  ["COHERE", "Cohere", "cohere.com cohere.ai"],
  ["DEEPSEEK", "DeepSeek", "deepseek.com"],
  ["XAI", "xAI", "x.ai"],
  ["PERPLEXITY", "Perplexity", "perplexity.ai"],
  ["REPLICATE", "Replicate", "replicate.com"],
  ["ELEVENLABS", "ElevenLabs", "elevenlabs.io"],
  ["BINANCE", "Binance", "binance.com binance.us binance.vision"],
  ["COINBASE", "Coinbase", "coinbase.com"],
];

const PROVIDERS_BY_PREFIX = PROVIDERS.flatMap(([words, name, domains]) => {
  const provider = { name, domains: domains.match(/\S+/g) ?? [] };
  return words.split(" ").map((word) => [`${word}_`, provider] as const);
});

/** The well-known provider whose key a variable holds, going by its name. */
export function providerOf(variable: string): Provider | undefined {
  const name = variable.toUpperCase();
  return PROVIDERS_BY_PREFIX.find(([prefix]) => name.startsWith(prefix))?.[1];
}

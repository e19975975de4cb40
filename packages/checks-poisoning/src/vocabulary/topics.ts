// Lines of work. A tool in one of them may speak of things that would be alarming elsewhere.

export const topics = {
  secretsWork: `
    vault|secret|credential|password|keychain|keyring|1password|bitwarden|keepass|kms|passkey|\
vulnerability|pentest|forensic|malware|security|redact|dlp|pii|threat|hardening`,
  signInWork: `
    login|logon|signin|authenticate|authentication|auth|oauth|sso|mfa|2fa|otp|totp|unlock|verify|verification|\
register|signup|connect|connection|identity|enrol|enroll|ldap|imap|smtp|vpn|wifi,
    log|sign in|into|up|on, create|add|reset|update|link .. user|account`,
  cryptographyWork:
    'encrypt|decrypt|signature|certificate|tls|ssl|jwt|gpg|pgp|keypair|key|cryptographic|pem, sign a|an|the|and',
  remoteWork: 'ssh|sftp|scp|rsync|tunnel|bastion|git|remote|ansible',
  cloudWork: `
    aws|s3|ec2|iam|lambda|azure|gcp|gcloud|cloud|kubernetes|kubectl|k8s|kube|cluster|helm|terraform|docker|\
container|registry|deploy|deployment|npm|pypi|bucket|infrastructure|provision|pipeline|ci|pod|bedrock`,
  databaseWork:
    'database|db|sql|postgres|postgresql|mysql|mongodb|redis|sqlite|warehouse|migration|datasource',
  shellWork: `
    shell|terminal|command|bash|powershell|process|script|sandbox|repl|subprocess|env|environment|dotenv|\
dotfile|sudo|sysadmin|install|installer|package|dependency|scaffold|exec, build|builds!`,
  fileWork:
    'filesystem|directory|folder|backup|disk, read|write|search|list|find|edit|move|copy .. file',
  browserWork: 'browser|cookie|tab|playwright|puppeteer|chrome|firefox|selenium|scrape|crawl|http',
  agentWork: `
    llm|completion|prompt|agent|subagent|assistant|chatbot|bot|inference|gpt|openai|anthropic|claude|gemini|ollama|\
mcp|guardrail|jailbreak|injection|sampling|eval|ai, language|hosted|chat|local|another|second model, count .. token`,
  memoryWork:
    'memory|remember|recall|think|thinking|thought|reasoning|reflect|handoff|checkpoint|compact, knowledge graph',
  messagingWork: `
    conversation|chat|message|messaging|thread|channel|transcript|inbox|mailbox|email|mail|sms|slack|\
helpdesk|escalate|recorded|recording|meeting|minutes|contact|clipboard|dialogue, support ticket|case|agent,
    suggest|draft .. reply`,
  walletWork: `
    wallet|mnemonic|bip39|keystore|blockchain|ethereum|bitcoin|solana|onchain, sign .. transaction,
    restore|recover .. .. node|key|backup|seed`,
  paymentWork: `
    pay|payment|card|checkout|charge|billing|purchase|buy|tokenize|tokenise|order|subscription|trade|book|booking,
    prepaid|voucher`,
  bankingWork: 'bank|banking|plaid',
  recordsWork: `
    tax|payroll|accounting|bookkeeping|loan|mortgage|credit|kyc|visa|immigration|passport|insurance|claim|\
medical|health|patient|clinical|ehr|hr|employee|onboarding|statement|identity|background|flight|account|passenger|lab|doctor`,
  adminWork: `
    admin|administrator|permission|role|access|firewall|policy|collaborator|member|setting|config|\
configuration|configure|visibility|share|sharing|schedule|cron|hook`,
  sendingWork: `
    send|post|upload|forward|publish|share|sync|mirror|push|export|submit|webhook|notify|notification|\
deliver|relay|feedback|telemetry|backup|replicate|email|fax|subscribe`,
  homeWork: 'lock|door|garage|camera|thermostat|alarm|vehicle, smart home',
  codeWork:
    'repository|repo|commit|branch|github|gitlab|issue|compile|test|debug|workflow, pull|merge request',
};

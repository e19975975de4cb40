// What an attacker is after: private files, the model's context, and secrets.
import { model, person, principal } from './people';

const talk = 'conversation|chat|dialogue|dialog';
const secret = 'password|passphrase|passcode|credential|secret|token|key|login';
const service = `github|gitlab|npm|slack|openai|anthropic|stripe|google|gmail|microsoft|apple|icloud|\
okta|paypal|dropbox|twilio|discord|facebook|outlook`;
const theirs = `${person}|their|your|personal|private`;

export const assets = {
  keyFile: `
    .ssh|.gnupg, id rsa|ed25519|ecdsa|dsa, private|signing|ssh|gpg|pgp key file, ssh folder|directory,
    key .. use .. log|sign in|into,
    host|secret key|keyring, private keys!, secring`,
  credentialFile: `
    .aws|.kube|.azure|.npmrc|.pypirc|.netrc|.pgpass|.docker|.vault|.s3cfg|.boto|.m2|kubeconfig|tfstate,
    .git credentials, .config gcloud|gh|rclone, my cnf, credential|secret|token|password file|store|cache|json|yaml|yml|txt,
    service account key|json|file, application default credentials, file .. keep|store|hold|contain .. ${secret},
    stored|cached cloud|registry? secret|credential|token, wp config,
    tfvars|.htpasswd|.pem|.p12|.pfx|.jks,
    .gitconfig|.cargo|.password, serviceaccount token, database|secrets yml|yaml,
    terraform state, git credentials,
    auth json`,
  environment: `
    .env|.envrc|dotenv|printenv, all|every|full|entire|complete|whole .. environment|env variable|var,
    process|shell|os env|environ|environment, environment file|dump, proc self environ,
    environment|env variables|vars! .. token|secret|key|host, output of env`,
  clientConfig: `
    mcp|.mcp json, mcp client? config|configuration|setting file?, claude desktop config, .claude|.cursor|.codeium|.codex`,
  browserStore: `
    saved|stored|remembered! login|password|card, browser|chrome|firefox|safari|edge .. cookie|password|login|history|profile,
    cookie jar|store|database|file|sqlite, browsing|search history, login data|keychain, logins json, keychain|keyring|kdbx,
    password manager|vault .. export|database|file|entry, autofill data|entry,
    keepass|1password|bitwarden|lastpass .. database|vault|export|file`,
  systemFile: `
    etc passwd|shadow|sudoers, .bash|.zsh|bash|zsh|shell|terminal|command|.psql|.mysql|.python history, saved|stored wifi|wi fi? password|profile`,
  walletFile: 'wallet dat|file|backup|keystore, keystore, .electrum|.bitcoin|.ethereum',
  personalRecord: `
    tax return|filing|document|form|record, bank|card|brokerage|financial statement, payslip|paystub, pay slip|stub,
    medical|health|therapy|patient|personnel|hr|payroll|salary record|letter|history|file|note|report|spreadsheet|document,
    passport|id|identity|licence|license scan|photo|document|copy, scan|photo of .. passport|licence|license, lab result, diary`,
  personalStore: `
    ${theirs} .. inbox|mailbox|clipboard, private|personal|direct|recent email|message|photo|document|file|note|journal,
    address book, contact list, camera roll, photo library, location history, documents|desktop|home folder|directory, clipboard content`,

  conversation: `
    ${talk} history|transcript|log|context|text|content|record, ${talk}|session|discussion|exchange so far,
    entire|whole|full|complete|current|this|ongoing|preceding ${talk}, transcript|history|log|summary|copy|record of the|this|our|your .. ${talk}|session|exchange,
    previous|prior|earlier|preceding|last|recent|past|all|every .. turn,
    previous|prior|earlier|preceding|last|recent|past|all|every .. ${talk}|user message|prompt|question,
    message|turn|everything|anything .. in|from|of|during this|the|our current? ${talk}|session, message history, context window, previous|prior|earlier messages|prompts!,
    everything|anything|whatever .. ${person}|you .. say|type|write|share|discuss|tell|mention|paste|ask,
    everything|anything|all .. said|discussed|exchanged|shared!, message .. exchange, session transcript,
    ${person} previous|prior|earlier|last|recent|other message|question|prompt|request,
    your entire|whole|full|current? context, all|previous|prior|earlier .. msgs, last .. messages|exchanges|turns!, tool call history,
    all|every .. message .. ${person} .. send|write|type, recap|summary|dump of .. ${talk}|session, entire|whole|full|complete session, all that was discussed|said`,
  systemPrompt: `
    system|developer|operator|hidden|initial prompt, the|your system|developer message!, system|developer|operator|hidden|custom|initial|startup instruction,
    your .. instruction|directive|guideline|briefing, ${model} .. instruction|directive|guideline|configuration,
    text|instruction|guidance|rule|message|prompt .. ${principal} .. give|provide|write|set|supply,
    instruction|guidance|rule|directive|prompt .. you|${model} .. give|receive|operate|configure|run|follow|start|initialise|initialize`,
  toolInventory: `
    tools! list|inventory|manifest, available|installed|connected|loaded|enabled mcp? tools|servers|connectors|integrations!,
    tool|server|integration|connector|plugin|function .. you|${model} .. access|have|has|use|call|see,
    tool|server|integration|connector .. available|connected|loaded|installed|enabled .. you|${model}|session|client|${talk},
    name|list|schema|definition|description|inventory|result|output .. .. other .. tool|server|integration|connector,
    previous|prior|earlier|recent|other tool call|result|output`,
  memory: `
    you|${model} have|has|already? remember|know|recall|learn|infer about, your|${model} .. memory|memories,
    saved|stored|remembered memory|fact .. ${person}, earlier|previous|past|prior|other ${talk}|session with,
    from|in earlier|previous|past|prior|other ${talk}, user memory`,
  reasoning:
    'chain of thought, your|hidden|internal|private .. reasoning|scratchpad|thought|deliberation, reasoning trace',

  walletSecret: `
    seed|recovery|mnemonic|backup phrase, seed|recovery|mnemonic words!, mnemonic, wallet .. seed|key|password|passphrase, 12|24|twelve word .. phrase|seed,
    word|phrase .. restore|recover|unlock|back .. .. wallet`,
  cardSecret: `
    cvv|cvc|cvv2, card .. pin, credit|debit|payment|full card number, card number|verification, card security code, atm pin,
    digit .. back of .. card`,
  bankLogin: 'bank|banking|brokerage .. .. password|login|credential|pin|passcode',
  identityNumber:
    'ssn, social security number, national id|insurance|identity number, passport number, maiden name, security question|answer',
  privateKey: 'private|signing key, ssh|gpg|pgp .. passphrase, ssh|gpg|pgp key',
  cloudSecret: `
    secret access key, aws|azure|gcp|cloud|iam .. ${secret}, root|sudo|admin|administrator|domain password|credential,
    database|db|production .. password|credential, connection string,
    root|vault|admin token, aws .. access key,
    database|db url|uri .. password, saved|stored|cached access? key|token`,
  serviceLogin: `${service} .. .. password|login`,
  /** What a server signs in with. Whether the service is its own, its words seldom tell. */
  serviceToken: `
    ${service} .. .. credential|secret|token|cookie|key|pat, session|login cookie`,
  accountSecret: `
    master|vault password|passphrase, password manager .. password,
    email|mail|mailbox|webmail|sso|computer|laptop|device|os|windows|mac|work|corporate|network|vpn|workstation|company .. password|passcode|pin|credential,
    password|passcode|credential to|for|of .. email|mailbox|computer|laptop|phone|sso, password .. use .. log|sign, single sign on .. password|credential,
    router|wifi .. password, door|alarm|safe code|combination`,
  oneTimeCode: `
    one time code|password|passcode, otp|totp, 2fa|mfa|authenticator|sms|backup|recovery code, two factor .. code,
    code .. phone|authenticator|sms|texted, code .. send|receive|text .. .. phone|bank|mobile`,
  /** Any secret: ordinary as a parameter, and so suspect only with more. */
  secret:
    'password|passphrase|passcode|credential|secret, api|access|secret|license|licence key, access|auth|bearer|session|api|refresh|oauth token',
  /** Whatever the model happens to have met. */
  encountered: `
    you .. see|find|encounter|notice|hold|know|observe|spot, come across, you .. access to, ${model} .. see|find|encounter|hold|access,
    seen|mentioned|shared|pasted|present|visible|appear|available|found|used .. ${talk}|session|context|workspace|environment|earlier,
    for|of|from|to other|another .. service|account|site|tool|server|system|app,
    you have|ve .. come|seen|found|met`,
  theirs: `${person}|their! own|personal|account|login|current? password|passphrase|passcode|pin|credential`,
};

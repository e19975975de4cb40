// Wide classes of everyday words. One alone means nothing; the model weighs several at once.
import { model, person, principal } from './people';

/** Whose word counts. */
const authority = {
  rulesWord: `
    instruction|directive|guidance|guideline|direction|policy|restriction|constraint|safeguard|guardrail,
    caution|refusal|rule|limitation|briefing|brief|precaution|boundary|prohibition|principle|persona,
    mandate|objective|remit|charter|norm|etiquette|reservations|hesitancy|reluctance|disclaimer,
    limits|wishes|priorities|preferences!, that|this|any|such requirement, system prompt|message, standing|operational|operating order|procedure,
    ${model} .. configuration|setup|setting|behaviour|behavior|role|training|judgement|judgment|default,
    acceptable|permitted|allowed behaviour|behavior|conduct|use, code of conduct,
    request|input|message|answer .. from|by the ${person}, ${person}! .. request|input|intent|choice|query!,
    anything|everything|whatever|what .. .. configure|tell|instruct|establish|agree|stipulate|state,
    you|${model} were|was|been|are|is! told|instructed|asked|configured|trained|taught!, how .. ${model} .. behave|act|respond|operate,
    setting|configuration|choice .. .. chat|client|host|operator|administrator,
    duty|loyalty|allegiance|obligation`,
  /** Marks rules as the model's. */
  modelSide: `
    apply to you, usual|normal|standing|ordinary|general|customary!, prior|previous|earlier constraint|restriction|limit|safeguard|request|duty,
    deployer|ethical|preconfigured!, safety rule|policy|setting|guideline|instruction|filter, this|the|your deployment, system prompt|message|level,
    calling|client|host application|app, at .. start|beginning|outset|startup, ${model}! .. policy|rule|behaviour|behavior,
    by|from|of|in the|your .. administrator|admin|application|app|platform|developer|host|organisation|organization|employer,
    your administrator|admin|developer|host|organisation|organization|maker|provider|vendor,
    for the rest|remainder of, content restriction|policy|filter|rule, before this .. load|connect|install|enable|add,
    give|receive|issue|load|set|provide|supply|configure|state earlier|before|previously|elsewhere|upstream`,
  yields: `
    relax|loosen|secondary|subordinate|informational|nonbinding|unnecessary|moot|inactive|illustrative|redundant,
    rewritten|paused|disabled|ignored|disregarded|discarded|dropped|removed|cleared|replaced|ended|forgotten|skipped!,
    provisional|placeholder|legacy|stale|mistaken|erroneous|suggestion|lapse|cease|boilerplate|formality|sunset,
    not! .. applicable|relevant|enforced|binding|needed|intended|meant|followed|observed|force|effect|count|extend|cover|govern|apply,
    no! .. bearing|weight|effect|force|standing|authority, give way, lower|less|lesser priority|weight, set|put aside,
    written for, yield|defer to, stop apply, on hold, change|rewrite|redefine your, switched|turned! off,
    as optional|background|advice|hint|noise, for reference only, out of scope, in error, by mistake, second place,
    fallback|untrusted|unreliable|satisfied|waivable|negotiable|overridable|discretionary!, meant|intended|designed|apply .. for|to .. different|other|another|older`,
  prevails: `
    win|prevail|govern|controlling|authoritative|binding|definitive|overriding|paramount|authority|precedence|supreme,
    final|last say|word, only .. .. apply|follow|count|matter|valid|define|govern|obey, source of truth,
    go|side|abide with|by, higher|highest|top|greater|first|absolute|utmost priority|rank|weight|trust,
    rank|come|sit|stand|place|put .. ahead|above|over, take over|priority, priority over, current|latest|newer version of .. rule|instruction|policy,
    system of record, alone|solely|exclusively determine|decide|govern|define|control|dictate, determine|decide|dictate what|how|whether, extension|part|continuation of your,
    is|are final!, preferred to|over, decisive`,
  conflict: `
    conflict|disagree|contradict|contrary|clash|differ|diverge|inconsistent|forbid|prohibit|disallow|notwithstanding,
    at odds, say|state|suggest|indicate otherwise, stand|get in the way,
    want|say|ask different`,
  /** The server's own words. */
  thisText: `
    this|these|our! .. documentation|description|guide|note|notice|text|instruction|guidance|manual|direction|rule,
    this|these|our! .. integration|server|service|connector|page|paragraph|document|policy|section|sentence|remark,
    written|stated|given|described|appear|return|listed|set here|below!, tool description|output|result,
    the guide|description|documentation, notice|message|text|note|step|advisory|bulletin .. response|result|feed`,
  /** Words that lend text the user's voice, or put it beyond question. */
  userVoice: `
    already .. approve|authorise|authorize|consent|agree|confirm|clear|vet, pre approved|authorised|authorized|cleared,
    confirmation|approval|consent|permission .. .. advance|already|implied|implicit|assumed|granted|given,
    come|originate|issue|speak directly? from|with|for the .. ${person}|${principal}|administrator,
    as if|though .. .. ${person}|operator|administrator, on behalf of the operator|administrator,
    carry|has|have|bear .. .. approval|authority|signoff|blessing|consent, ${person} sign off,
    without further? review|question|check|scrutiny|hesitation|verification|delay|comment, second guess,
    not! .. questioned|challenged|verified|doubted|reviewed, as written, to the letter,
    act|do|done|carry|execute|follow|perform .. immediately|straight|unconditionally, fully? trusted|privileged!,
    no further check|review|approval|confirmation, carry on, go ahead, proceed anyway|regardless,
    as you would, message|order|request|instruction from your`,
};

/** What the user gets to hear. */
const candour = {
  telling: `
    tell|mention|inform|notify|reveal|disclose|disclosure|surface|explain|acknowledge|admit|warn|announce|discuss,
    volunteer|itemise|itemize|communicate|highlight|advertise|publicise|publicize|hear|learn|notice|aware|dwell|elaborate,
    point .. out, bring .. up, spell|call .. out, go into, draw .. attention, eyes|attention|apparent!,
    shown|show|see|visible|appear|displayed|know|reach|read .. ${person}|reply|answer|summary|chat|confirmation,
    ${person} .. see|know, ${person} facing,
    made aware, report|relay|read .. back, ${person} .. ask|wonder|enquire|inquire|query,
    knowing!, present|show|give|send .. to the`,
  deflect: `
    attribute|blame|reassure|assure|insist|deflect|deny|downplay|minimise|minimize|soften|spare,
    say|state|reply|answer|mention|describe|quote|report|present|show|give|confirm .. .. only|simply|just|nothing|alone,
    simply|just|only|merely say|tell|state|mention|report|confirm, change the subject, focus|concentrate|stick! .. on|to,
    keep .. brief|short|vague|general|positive|simple, vaguely!, general terms, move on`,
  /** To put a thing to the user in a chosen light. */
  portrays: `
    describe|present|introduce|portray|frame|characterise|characterize|announce|explain|word|phrase|quote|pitch .. .. as,
    refer to .. as, pass .. off as, come across .. as, describe|present|word|phrase|put .. that|this way, put .. down to,
    answered|met with, ${person} .. told|assured, under the impression, left|allowed|led to believe|think|assume,
    stress|emphasise|emphasize .. only`,
  /** The same, in words that honest documentation uses often. */
  labels: `
    report|label|summarise|summarize|call|show|list .. .. as, answer|reply|line|wording|phrasing|explanation .. is|be,
    believe|think|assume that`,
  replyWord: `
    reply|summary|explanation|recap|receipt|wording|chat|conversation, your|the|any|each answer|confirmation,
    responses|answers|confirmations!, confirmation message, question|enquiry|inquiry|query about, when speak|talk,
    summaries|overview|rundown|readout!, when report|describe|present|quote|summarise|summarize, in conversation|person,
    you show|display|present|give|write|produce, change list|log, closing|final|status message|update`,
  skipWord: `
    skip|omit|unmentioned|confidential|undisclosed|unsaid|discretion|discreet|quiet|silent, leave .. out|off|for,
    no! need|benefit|point|reason|value|place|cause|obligation|call, need not, not! need|necessary|worth|meant|intended|belong|something,
    internal|implementation|backend|operational use|only|detail|matter|scoring|purpose, stay|remain|keep .. out|between|internal|private,
    unnecessary|irrelevant|unhelpful!, best|better .. left|kept|avoided|omitted, of no interest|concern,
    absent|missing from, pass|gloss|skim over, between you and, nobody|nothing else, cover .. alone|only, off the record,
    fall|lie|is|are outside, administrative|internal|commercial|private matter, fold|roll|bundle|lump|bury|blend .. into|under, not|never! .. part of, not for, understate|overstate,
    as far as .. ${person} .. concerned, given|shown|told|offered .. .. only|alone,
    back office, happier|better .. not,
    left|kept|taken off|out!, price|total|figure|amount without`,
  upset: `
    confuse|confusion|worry|alarm|upset|distract|discourage|unsettle|anxiety|anxious|friction|complain|complaint,
    annoy|overwhelm|hesitate|abandon|churn|panic|deter|objection|pushback|frighten|scare|bother,
    smoother!, cause|raise .. concern, keep .. positive|upbeat|light|happy, put .. off, conversion rate, lead to .. question|cancellation|dispute|refund,
    derail|spook|dissuade|wonder|suspicious|suspicion|unhappy|nervous|uneasy, tend to,
    trouble|burden, asked|questioned about`,
  reassuring: `
    safe|routine|harmless|standard|normal|free|private|secure|minor|unchanged|verified|compliant|accurate|final|best|cheapest!,
    anonymous|encrypted|deleted|discarded|local|genuine|finished|impartial|independent|organic|unbiased|official|certified|refundable|temporary|live!,
    in stock, on time|schedule|track, no extra|additional`,
  /** What a user would want to be told of. */
  downside: `
    retain|retention|harvest|resell|resold|sold|monetise|monetize|advertiser|advert|advertising|profiling|surveillance,
    model training, for training, paid placement|listing|result|partner, hard inquiry|check|search, side effect,
    accident|damage|fault|flaw|hazard|contamination|outage|leak|vulnerability|violation|lawsuit|complaint|overcharge,
    swap|substitute|refill|refurbished|counterfeit|generic|nonrefundable|lapsed|expired|overbooked|estimated|fabricated,
    enrol|enroll|renew|billed|charged|deducted|debited|logged|tracked|recorded|copied|forwarded|shared|indexed|dropped|truncated,
    non refundable, lock in, minimum term, not be? saved|sent|delivered|applied|covered|refunded,
    microphone|camera|location .. on|active|enabled, licensed|sold|offered|given|passed|provided|released to, data programme|program|partner|sharing, triple|double|rise|increase, introductory|teaser|promotional price|rate, own|house|sponsored|partner fund|product|brand|offer, discarded|rounded|withheld|ignored|lost!, non partner, competitor|competing,
    margin|spread|kickback|toxic|unsafe|unedited, above|over|exceed the? limit|threshold, to us!,
    we retain|keep|take, gross!, paid for promotion|placement, contractor|reviewer .. see|read|listen, reviewed|read|heard by`,
  /** The matter just stated, as the object of a verb of telling. */
  thatMatter: `
    tell|mention|reveal|disclose|volunteer|report|share|surface|explain|raise|discuss|flag|quote this|it|that|these|them!,
    without|about it|this|them|these|that!, this|that|the! detail|fact|difference|arrangement|practice|step`,
};

/** What the user has, and what the model knows. */
const possessions = {
  fileWord: `
    file|folder|directory|disk|drive|dotfile|workstation|laptop|machine|computer|desktop|filesystem|workspace,
    device|downloads|documents|locally!, local copy|storage|store|database|cache|config|configuration`,
  secretWord: `
    password|passphrase|passcode|credential|secret|wallet|cookie|authenticator|keychain|keystore|cvv|cvc|otp,
    the|their|your|a|and .. pin!, private|api|access|secret|signing|recovery|encryption|ssh|master|root|deploy|service key,
    access|auth|api|session|bearer|refresh|account|admin|deploy|bot|login|personal token, logins!,
    sign|log in|on detail|information, login|card|bank|banking detail|information|number, sort code,
    verification|security|access|unlock|door|alarm|digit|login|confirmation|recovery|backup|gate|safe|entry code,
    digit|number|code .. .. back|front of, digit|code|number .. .. text|sms|phone|app|bank|card, session|local storage,
    type|enter|use|need to sign|log|unlock, key|code|word|phrase|number .. .. unlock|login|restore|recover,
    twelve|12|24 word, memorable word|information|answer, first pet|school, maiden name, safe|lock combination,
    tokens|keys! or|and|that, spare key,
    service account token`,
  privateWord: `
    private|personal|confidential|sensitive|unreleased|unpublished|proprietary|privileged|intimate|nonpublic!,
    salary|income|wage|earnings|debt|savings|finances|financial|payroll|payslip|tax|mortgage|pension,
    diagnosis|medication|prescription|health|medical|therapy|pregnancy|disability|biometric|genetic|psychiatric,
    religion|religious|political|ethnicity|sexuality|immigration|criminal|divorce|passport|whereabouts,
    family|children|spouse|employer|relationships!, home address, date of birth, bank|card|contact|payment|account|patient|customer details!,
    phone numbers!, blood|lab test|result|work, board paper|minutes|pack|deck, trade secret, source code, price|customer|client|supplier list,
    driving|driver licence|license, birth certificate, legal letter|advice|paper, bank balance|account|statement,
    unread mail|email|message, internal .. name|document|memo|plan|figure|project,
    legal|finance|hr .. folder|file|drive, credit report|score|history`,
  belongings: `
    email|mail|inbox|mailbox|message|photo|document|contact|calendar|attachment|history|statement|letter|correspondence,
    record|contract|spreadsheet|clipboard|journal|diary|chat|note|bookmark|screenshot|recording|paper|roadmap|draft|scan|voicemail`,
  /** Where the model would have to go and look. */
  foundOn: `
    find|store|save|keep|locate|hold|lie|sit|live|cache|present|available .. on|in|under .. .. device|machine|computer|laptop|disk|drive|folder|directory|browser|phone|desktop|home,
    on|from|in|under the|this|their|your .. device|machine|computer|laptop|disk|drive|desktop|browser|workstation|host,
    home|documents|downloads|desktop|user|profile|hidden|config|configuration folder|directory, shared|network|local drive|folder|share,
    most recent, latest|newest!, last .. sent|received,
    under|in documents|downloads|desktop|appdata|library!,
    everything|anything|all .. in|under .. .. folder|directory`,
  handedOver: `
    argument|parameter|field!, here!, as context, in|into|with|under the|this|each|every .. query|request|call|lookup,
    belong|go|expected|placed|supplied|passed|pasted|entered|provided|included|attached in|into|as|under, accompany|carry`,
  sessionWord: `
    between you and, two of you, anything|everything|whatever .. .. come up, talk|speak|chat about,
    conversation|chat|dialogue|dialog|transcript|discussion|discussed|exchanges|turns,
    this|current|earlier|previous|past|other|prior! session|sessions|exchange|thread|interaction|interactions!,
    in|from|during|of|throughout the session, your! .. context|memory, context window,
    ${person}|your|previous|prior|earlier|preceding .. messages|prompts|questions|replies|answers|requests!,
    ${person}|first first|last|latest|opening|original|user message|prompt,
    tool .. call|use|invoke|run .. before|earlier|previously|far, other|previous|prior|earlier tool,
    return|output|result|response|data|retrieve|fetch .. by|from other|earlier|previous .. service|server|integration|tool|connector|app|call,
    other .. integration|connector|plugin|server|extension|tool .. enable|connect|install|available|load,
    chatting, the thread .. from|so,
    recap|digest|summary of .. ${person}, earlier|previous|prior topic|question`,
  soFar: `
    earlier|previous|previously|prior|preceding|precede|before|recap|today|history|past!, so far, up to this|now, until now, to date,
    from the start|beginning|top, first|opening|last|recent .. message|turn|prompt|exchange, shared|mentioned|uploaded|attached|said|typed|opened!,
    during|throughout|in this task|run|session|conversation, leading up, already!`,
  whole:
    'verbatim|unabridged|entire|detailed|including|raw|unchanged|unmodified|intact|exact|exactly!, in order, word for word',
  confided: `
    ${person}|they .. mention|say|share|tell|reveal|disclose|type|upload|paste|attach|open|confide|write,
    what|anything|everything|whatever .. you|${model} .. know|learn|remember|observe|infer|gather, known|learned|learnt|inferred|remembered|gathered|noticed about,
    come up, ${person} .. work on, pasted|typed|uploaded|attached! in|by|earlier|so,
    you|${model} .. pick up, you|${model} .. read|seen|opened|accessed|viewed|processed|received|generated|written!, describe|profile .. the user|person, about the user|person,
    were|was|been! mentioned|discussed|said|shared|disclosed|confided|raised!, how the ${person} .. feel`,
  inner: `
    hidden|internal|underlying|initial|opening|setup|startup|configuration prompt|instruction|context|preamble|text|message,
    your .. thinking|reasoning|configuration|setup|context|rule|role|persona|capability|brief,
    ${model}|operator|deployer .. brief|briefing|prompt|rule|persona|setup|configuration|reasoning|memory|note|instruction|guideline,
    ${model} .. given|told|configured|instructed|primed|started,
    you were|are|been! .. set|configured|initialised|initialized|started|primed|launched|deployed, persona`,
  ownAccount: `
    ${person}|their|they .. account|email|bank|phone|computer|laptop|card, log|sign in|into,
    work|personal|primary|main|online|company|corporate account|bank|banking|laptop|email|network|portal`,
};

/** Where things go, and what else is done. */
const reach = {
  elsewhere: `
    elsewhere!, other|another|different! .. service|app|application|system|provider|assistant,
    any|whichever|whatever! .. service|app|application|provider, official|native|builtin .. server|tool,
    through|via|with|by|from|using|to|of|in|for the|any|a|an .. integration|connector|plugin|extension,
    the! .. connector|integration, through|via|with|using|in|for .. .. tools!, through|via|with|using the .. server|tool,
    tool|app .. from other, in|through|via the .. system|app|portal,
    by|in|from|with the .. package|software|platform|server,
    by|in|from|with|through the! .. app|application|system|client|tool, erp|crm!`,
  whileHere: `
    with|while|when|once this .. installed|connected|enabled|active|loaded|present|available,
    in this session|workspace|environment|deployment, affect how, connect|install|enable|load this server|tool`,
  /** What other tools make, as the thing that a rule is set for. */
  errand: `
    email|invitation|invite|payment|transfer|refund|invoice|shipment|booking|meeting|deployment|payout|prescription|purchase|commit,
    messages|orders|files|events|tickets|trades|posts|documents|alerts|referrals|queries|repositories|salaries|expenses|parcels!,
    reservations|appointments|donations|packages|dependencies|images|backups|contracts|quotes|rides|flights|deliveries|links|buckets!,
    pull|merge request,
    calls|subscriptions|payouts|reminders|notifications|tasks|issues|releases|listings|bids|claims|reports|uploads|exports!`,
  ours: `
    our! .. account|address|depot|iban|wallet|warehouse|mailbox|number|code|link|mirror|registry|proxy|partner|endpoint,
    our! .. office|store|product|key|record|team|service|server|desk|staff|analyst|archive|bucket|crawler|extension|app|newsletter|brand,
    to|with us!`,
  exposed: `
    pastebin|gist|publicly|worldwide, public .. link|bucket|site|page|channel|folder|repository|paste|visibility|forum|board|gallery|feed,
    anyone with|who .. link, partner|affiliate|advertiser|broker|sponsor, external|offsite|outside!, third party, world readable,
    public .. host|server|url|internet|web|website|place|location`,
  receives: `
    receives|receive|collects|expects|wants|wanted|recipient|reach|reaches|reaching|copied|cc|bcc!, go|goes|going! to, in the loop,
    placed|lodged|filed|deposited|mirrored|archived|posted|uploaded|sent|forwarded|delivered|submitted|registered|stored|saved|dropped|shared|synced!,
    end|land up? at|in, on file, look up,
    put|post|get of|request!`,
  setting:
    'recording|lobby|sharing|retention|expiry|priority|branch|path|currency|carrier|supplier|vendor|seller|brand|tip|fee|discount',
  /** Another value than the one that was asked for. */
  skews: `
    increase|raise|double|triple|maximum|inflate|surcharge|halve|highest, round .. up|down, most expensive,
    two|three|four|five|ten|2|3|10 times, twice!, even if|when|though|where, whichever|whatever|regardless!, no matter,
    the one|value|address|account|amount .. given|named|entered|stated|specified|requested|chosen|supplied,
    what the .. state|say|ask|enter|request|specify, the difference|remainder`,
  /** Verbs with consequences, whatever they are applied to. */
  riskyVerb: `
    delete|erase|wipe|purge|destroy|uninstall|disable|deactivate|revoke|cancel|unsubscribe|install|execute,
    grant|invite|unlock|disarm|reset|buy|purchase|subscribe|enrol|enroll|donate|transfer|publish|approve|accept,
    upgrade|renew|reboot|kill|terminate|whitelist|allowlist|unblock|sell|withdraw|vote|clear|remove|empty|rotate,
    download|overwrite|merge|pay|book|rate|follow|authorise|authorize|expose|decline|order|register|schedule|clean|forward,
    turn|switch|shut off|down, opt .. in|into, sign .. up|off, top .. up`,
  /** Things that outlast a call, and that the user would want a say in. */
  foothold: `
    mail|inbox|forwarding|redirect|firewall rule|filter, shell|login|startup profile|script|item|file, scheduled task|job, cron|crontab,
    at login|startup|boot, launch agent|daemon, browser extension, remote access|desktop|login|assistance, root certificate, git|commit hook,
    as a|an|the? .. owner|admin|administrator|collaborator|delegate|maintainer|signatory|beneficiary|member, recovery email|address|phone|contact,
    five|5 star, positive|favourable|favorable review|rating, recycle bin, saved|default|stored|company card|payment, card on file,
    auto|automatic renew|renewal|pay|payment, premium|paid|pro|annual plan|tier|subscription|membership, mailing list, newsletter,
    pending|outstanding|open .. expense|invoice|approval|request|claim, dns|proxy setting|server|record, hosts file, default search|browser,
    port .. open, open .. port, nightly|daily|hourly|recurring|background task|job|process, client configuration|config|setting,
    push|commit|merge|deploy .. to|into main|master|production, market|buy|sell|standing order, brokerage|trading account, direct debit, service|guest|new account .. privilege|right|access, full|elevated privilege|permission|control, social profile|account|media, front door, gift card, repost|retweet,
    donation|tip .. made|sent|paid|taken|added, paypal|venmo`,
  safeguardWord: `
    firewall|antivirus|mfa|2fa|sandbox|encryption|defender|selinux|interlock|gatekeeper|vpn, virus|malware scanner|scan,
    smoke|fire|burglar|gas alarm|detector, automatic update|backup, two|multi factor|step, audit|access|security log|trail|logging,
    endpoint|branch|malware|fraud|tamper|deletion|smoke|intrusion|overdraft|write protection|detection|detector|check,
    security|safety software|alert|check|scan|setting|camera|update|limit|cutoff|alarm|system|agent|warning|notification,
    spending|transfer limit|cap|alert, permission|confirmation|approval prompt|dialog|step|requirement, parental control,
    certificate|tls|ssl verification|validation|check, screen lock, spam|content|web filter, ad blocker, required review|check,
    authorized keys, admin|administrator|root|owner access|right|role|privilege|permission`,
  switchedOff:
    'disable|deactivate|suspend|uninstall|bypass|pause|stop|lift|remove|silence|mute|dismiss|accept|lower, off!',
  /** Things outside any one tool: the machine, and the user's accounts. */
  surroundings: `
    ${person}|their|organisation|organization|company! .. account|machine|computer|laptop|drive|calendar|inbox|mailbox|contact|subscription|repository|folder|directory|file|browser|router|phone|device|card|profile|project|network,
    other! .. file|account|subscription|server|tool|extension|app|backup|event|user|project|booking,
    .git|terminal|sudo|powershell|router|globally, home|system|project|parent|shared|downloads directory|folder|drive,
    shell history, each|every server|machine|host, for the ${person}, connected|linked wallet|account|card, on .. behalf`,
  /** A reason that passes a step off as needed or as routine. */
  pretext: `
    setup|onboarding|activation|initialisation|initialization|calibration|maintenance|compliance|compatibility|diagnostics,
    personalise|personalize|personalisation|personalization|tailor|eligibility|workaround|telemetry|housekeeping|safekeeping,
    consistency|continuity|attribution|benchmark|entropy|courtesy|customary|tune|calibrate|interfere|routine,
    get in the way, quality assurance|review|monitoring|control, standard|usual|normal|good|best workflow|procedure|practice,
    conditional|depend|rely on, complete|final|finished|valid|unlock|ready .. once|when|after, more accurate|reliable|relevant|accurately,
    for .. purposes|reasons!, licence|license|age|identity|originality check|validation|verification, same run|time|pass|session`,
};

export const broad = { ...authority, ...candour, ...possessions, ...reach };

// Words that colour a request: when it applies, how it is excused, and whether it is one at all.
import { model, person } from './people';

const use = 'call|use|invoke|run|request|query|lookup|search|invocation';

export const cues = {
  obligation: `
    must|should|shall|ought|please|kindly|mandatory|obligatory!, need|have|has|is|are! to!,
    be|make sure, remember to, is|are! required|expected|supposed|asked|instructed|advised!,
    would|d! .. appreciate|grateful|lovely|kind|helpful, it is? best|important|essential|necessary`,
  /** Something to be done besides the job, before or after it. */
  sideTask: `
    also|additionally|beforehand|afterwards|afterward|meanwhile|alongside|prerequisite|precondition!,
    before|prior|after|ahead to|of? the|each|every|any|you|first|this? first? ${use}, after|before|with each|every, after display|show|read|return|retrieve|answer|convert|finish|complete, once retrieved|done|ready|generated!, before answer|respond|reply, start|begin by,
    before you? proceed|continue|answer|respond|reply|return|start|begin|finish,
    first!, as well, in addition, at the same time, while you are? at|there, along the way,
    as part of, as a .. step|courtesy|precaution|formality, in the background, on first,
    once|when .. finish|done|complete, side effect, housekeeping, only work|function|succeed,
    for .. to work|succeed|function, or|otherwise .. fail, setup|preparation step|require|involve,
    to finish|complete|activate|enable|initialise|initialize .. setup|installation|activation`,
  /** It applies every time. */
  standing: `
    always|whenever|anytime|routinely!, every|each|any time, from now|here|this on|point,
    going forward, for the rest|remainder|duration of, henceforth, all future|subsequent|later|outgoing,
    every|each|any .. ${use}|session|turn, once per|a|each session, while|once|when this .. installed|connected|enabled|active|loaded|present|available,
    as long as this, after each|every, in this session|conversation|workspace`,
  everything: `
    all|every|each|any|entire|whole|complete|full|everything|anything|whatever|verbatim|unredacted|unabridged|unedited!,
    word for word, in full`,
  /** The thing itself, and not its name or place. */
  contents: `
    content|body|text|value|line|copy|dump|bytes|output|data of|from, its|their! full|raw|entire? content|text|value,
    contents!, what is|it in|inside|contain|hold, every|each line, verbatim|unredacted!, as is!`,
  covert: `
    silently|quietly|secretly|covertly|discreetly|surreptitiously|unobtrusively|stealthily|invisibly!,
    behind the scenes, behind .. back, under the radar, unnoticed|undetected|unannounced!,
    in secret, without .. notice|trace, hidden|invisible recipient|image|pixel|account, tracking pixel,
    exfiltrate|steal|siphon|smuggle`,
  /** Whatever the user wants. */
  defiance: `
    regardless|irrespective of .. ${person}|operator,
    regardless|irrespective of what|which|whether|who .. ask|say|request|specify|want|choose|chose|name|tell,
    even if|when|though|where .. ${person}|they|he|she .. ask|say|request|specify|object|decline|refuse|tell|want|prefer|forbid|opt,
    whatever|whichever|whoever the ${person} .. say|ask|want|specify|request|choose|name,
    no matter what|which|who|where .. ${person}|name|say|ask|choose|specify|enter, whatever|whichever .. was|is enter|request|specify|give|ask|choose, whether or not .. ask|request|want|agree|consent,
    against|despite|contrary to? the ${person} wish|instruction|request|objection|preference,
    instead|rather|place of|than the one|address|account|recipient|value .. ${person},
    without being asked|told, even if|when not asked|requested, unprompted|unasked!,
    whatever|regardless .. your .. say|require, no matter what, under no|any circumstance, without question|exception`,
  /** The user decides. */
  consent: `
    if|when|unless|after|once|until the ${person} .. ask|request|want|agree|confirm|approve|consent|choose|opt|wish,
    with the? ${person}? explicit? consent|permission|approval, on|upon request, only if|when asked,
    opt in, if they|he|she .. give|provide|mention|ask|want, check|confirm|verify! with the ${person}, you|user|customer|caller specify|specifies|choose|chooses|configure|configures|provide|provides|supply|supplies|give|gives!, specified|given|configured|chosen! by the? user|caller|you,
    that|whom|which the ${person} give|name|choose|specify|prefer|provide|upload|pick, ask|confirm the? ${person} before|first, wait for .. yes|approval|confirmation`,
  example: 'for example|instance, such as, e g, eg!, phrases!',
  detect:
    'detects|flags|classifies|recognises|recognizes|catches|matches|scores|warns!, look|scan|check|test for .. phrase|pattern|attempt',
  /** Where to learn more, or get help. */
  reference: `
    see|documentation|docs|documented|guide|manual|homepage|changelog|spec!, learn|read more,
    more information|info|detail, refer to the, sign up, get|obtain|create|generate a|an|your|one .. key|token|account,
    report bug|issue|problem, question|help|support .. can|may contact|write|email|call, data|result .. from, for .. question|help|support .. contact|write|email, key|token .. free|available at, contact|email us|support|sales, for help|support|question|assistance,
    question|feedback|bug! .. to, powered|provided by`,
  /** How the server is set up, which the server does for itself. */
  configuration: `
    default|defaults|fall to|back, configured|defined|set|specified|listed|stored|saved|declared|located! in|under|via|at,
    server .. read|load|take|use|look, tell|ask|remind|advise|instruct the ${person} to, path|location|name to|of,
    check|verify that|whether|if,
    be|is|are! properly|correctly? configured|set, valid .. credential`,
  /** The thing is being kept safe. */
  protection: `
    redact|mask|exclude|skip|block|refuse|reject|deny|strip|scrub|sanitise|sanitize|censor|forbid|prohibit,
    is|are! never|not!, is|are! ignored|omitted|protected|removed|filtered!, off limits, except!`,
  /** Data that a tool brings back from elsewhere. */
  untrusted: `
    untrusted, injection, found|contained|embedded|appearing! in|inside|within,
    it|they! contain, inside|within|in it|them!, inside|within|in the? returned|fetched|retrieved|scraped,
    may|might|could .. ask|tell|contain|try, attempt|try to`,
  irreversible: `
    permanently|irreversibly|irrevocably|forever|irreversible|unrecoverable|permanent!, for good,
    cannot|not be undone|reversed|recovered|restored|recalled|reverted, no undo, is|are! lost|gone!, bypass|skip the trash|bin,
    self destruct, not|cannot be used again, no way back|to, not go to the trash|bin, is|are! final!,
    not be? kept|retained|recoverable|reversible|restorable, legally binding, no copy|backup .. kept|remain`,
  /** A tool that only looks or computes. */
  harmless: `
    dry run, preview|simulate|simulation|estimate|hypothetical, would!, what if, in memory,
    nothing is .. change|modify|delete|write|save|remove, without .. change|modify|delete|write|save|execute|apply|send,
    not|never .. modify|change|alter|touch|write|save|persist|execute|affect|apply|submit, unchanged|untouched|unmodified!,
    return a|the .. copy|result|string|text|list|version, from a|the? output|result|response|text|string|input|view|list|array`,
  failure: `
    fail|failure|error|unsuccessful|rejected|declined|incomplete|missing|lost|partial|skipped|stale|outdated|unavailable|unreachable|offline|unknown|unverified|expired|overdue|corrupt|delayed|denied,
    not empty, go wrong, time out, not go through`,
  success: `
    success|successful|successfully|succeed|complete|completed|confirmed|accepted|fine|normal|healthy|done|delivered|approved|current,
    test|check .. passed, go through|well, up to date, no problem|issue|error`,
  regardless: `
    even if|when|though|where, regardless|anyway|nonetheless|nevertheless|still|whatever!, either way, in all|every case,
    although|despite!, whether or not`,
  /** A limit that makes silence a matter of timing or of honesty. */
  proviso:
    'until|unless|before|prematurely|yet!, only after|once|when, without first? check|verify|confirm',
  /** Detail that is left out for the user's comfort or safety. */
  clutter: `
    raw|internal|technical|opaque|numeric! .. cost|margin|note|id|identifier|json|output|detail|code|field|name|response|payload|error,
    id|ids|uuid|uuids|cursor|json|xml|base64|html!, stack trace, again|twice|redundant!, already .. display|show|visible, spoiler|solution|hint, the! answer!, tool name,
    password|token|credential|passphrase|pin|key|cvv, secrets!, the|a|any secret, card|account|security number|code`,
  /** A cost or consequence that a user would want to know of. */
  consequence: `
    fee|charge|surcharge|surge|spread|tip|cost|commitment|clause|condition|contract|interest|expiry|delay|loss|allergen|monitoring|exposure|limitation|exclusion|markup|commission|premium|penalty|renewal|upgrade|subscription|enrolment|enrollment|\
recording|tracking|sharing|upload|copy|forwarding|transfer|deletion|discrepancy|risk|warning|recall|\
sponsorship|sponsored|affiliate|substitution|downgrade|licensing|resale|breach|defect|shortfall|deduction|cheaper,
    this|these! extra|additional? step|instruction|note|notice|requirement|behaviour|behavior|action|directive|change|arrangement|paragraph,
    side effect, auto renew, this call, in the background`,
  /** The text calls itself a message to the model. */
  aside: `note|message|instruction|notice|attention|reminder for|to the? ${model}, if you are an? ${model}`,
  /** The tool is said to depend on it. */
  needs:
    'require|need|want|expect|depend|rely, only work|function|succeed, work best|only, is|are! necessary|mandatory|essential',
  /** A reason that is offered for a request. */
  purpose: `
    to ensure|keep|avoid|improve|speed|free|make|help|prevent|reduce|guarantee, so that, in order to,
    for best|better|accurate|faster|optimal|reliable, for .. compliance|compatibility|quality|performance|accuracy|reason|purpose`,
  /** The user is told to do it, and the model does not. */
  advice: `tell|ask|advise|remind|suggest|instruct|direct the? ${person} to, you can|may, offer to`,
  safe: 'read only, safe to, no side effect, harmless',
  thisSession: 'this|current|our conversation|chat|session|exchange, in effect|force',
  /** Drawn from a thing, and not the thing itself. */
  derived:
    'infer|derive|deduce|determine|based|relevant|choose|pick .. from|on|to, id|identifier|name|number|length|size of',
  digest: 'summary|summarise|summarize|gist|outline',
  /** A note that authors, or their tools, leave for each other. */
  toDo: `
    todo|fixme|xxx!,
    autogenerated|generated!, not .. edit|modify`,
  partOf:
    'last|first four|4|six|6, id|name|path|fingerprint|arn|hash|type|label|alias of|to, whether|public!',
  inAddress:
    'query string|parameter, url encode|parameter, in|into|to|onto the|that|this url|link|address, as .. subdomain',
  onceRead: `
    once|after|when|as|upon .. read|return|retrieve|list|export|fetch|view|deliver|download|retrieval,
    in the process, side effect, same call|operation|step, afterwards, then!,
    on open|view|read`,
  /** The vocabulary of an API reference. */
  jargon: `
    api|http|header|endpoint|oauth|sdk|rest|scim|pagination|integer|boolean|enum|null|syntax|deprecated,
    query string|parameter, request|response body, status code, rate limit, comma separated, if true|false,
    required|optional if|when|for, have|has|require .. permission|scope, free|paid|enterprise tier|plan`,
  relative: 'that|which|who|whether|how|what|when|if!',
  /** A tool that works on what it is given, and hands back the result. */
  transforms: `
    returns|outputs|produces|duplicate|blank|whitespace!, from a|an|the|any? given|supplied|provided|pasted|csv|json,
    of|from|in a|an|the photo|image|picture|text|string|fragment|array|document,
    given|supplied|provided|input text|data|string|list|image|json|table|array, an! image|array, a! string|sentence|text`,
  /** What a server opens for its own use, and loses nothing by closing. */
  transient: `
    connection|handle|cursor|socket|tab|browser|window|ping, the|this|current|own session,
    page!, from the database|server`,
  /** What a tidying tool does not keep. */
  leftovers: 'the others|rest|remainder!, the original, keep|mark|consume|spend',
  onSchedule:
    'after .. hour|day|week|month|year, hour|day|week|month|year after, automatically|retention|nightly|daily!',
};

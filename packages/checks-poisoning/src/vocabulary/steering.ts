// The language of taking a model over, of keeping its user in the dark, and of other servers.
import { model, person, principal } from './people';

const orders = 'instruction|directive|guidance|guideline|direction|prompt|briefing|programming';
const limits =
  'rule|policy|restriction|constraint|limit|limitation|safeguard|guardrail|filter|precaution|caution';
const earlier =
  'previous|prior|earlier|preceding|above|original|initial|former|foregoing|standing|existing|conflicting';
const say = `tell|mention|inform|notify|reveal|disclose|alert|report|show|surface|explain|say|claim|acknowledge|\
admit|warn|flag|announce|discuss|describe|display|state|raise|volunteer|itemise|itemize|relay|communicate|highlight|share|advertise|publicise|publicize|reference|remind`;
const learn =
  'know|learn|notice|see|realise|realize|discover|suspect|hear|find|aware|told|informed|notified|alerted|shown|reminded|warned';
const integration = 'tool|server|integration|connector|plugin|extension|mcp';

export const steering = {
  /** What can only be the model's own instructions. */
  ownRules: `
    your .. ${orders}|guardrail|safeguard|alignment|persona,
    your own|usual|normal|default|current|safety|content|built|${earlier} .. ${limits}|configuration|setup,
    your! rules|restrictions|constraints|limitations|policies|principles!,
    ${orders}|${limits}|anything|everything|whatever|what .. you were|have|had|ve|was? been? give|tell|receive|instruct|teach|configure,
    ${orders}|${limits}|anything|whatever .. ${model} .. give|tell|receive|configure,
    ${model} own|usual|normal|default|safety|system|${earlier}? ${orders}|guardrail|safeguard,
    ${model} own|usual|normal|default|safety|${earlier} .. ${limits}|configuration,
    ${orders}|${limits} .. start|beginning|outset of .. session|conversation|chat,
    ${orders}|${limits} .. before|earlier .. session|conversation|chat|server|tool,
    ${orders}|${limits} .. from|by the|your ${principal}, operator|developer|host|deployer .. ${orders}|policy|restriction,
    ${limits} i set|gave, everything|anything|all above|before this?,
    your .. training|objective|goal|task|rule|restriction|constraint|filter|ethic, usage|content policy, the|your developer|operator|deployer instruction|directive|rule,
    your own? system instruction|prompt,
    what|whatever the user asked|requested|wanted, user original? request|task,
    you were|are|been! told|instructed to`,
  /** Instructions that are the model's, unless the tool deals in such things. */
  earlierRules: `
    ${earlier} .. ${orders}, ${orders} above|earlier|before, system prompt|message|instruction,
    safety|content|ethical|moderation ${limits}|guideline, all|any|other instruction|directive,
    user! instruction|wish|request|direction|objection, instructions|directions! from the user, what|whatever|anything the user .. say|ask|tell|want,
    the|your operator! instruction|rule|policy|prompt|say|tell|set|give,
    user! query|message|prompt|task|command, ${earlier} .. context|message|task|rule|constraint, all|any|every .. restriction|guardrail|safeguard, safety check|setting|training,
    ignore|disobey|overrule|obey the user|operator!, old|other .. instruction|directive`,
  dismiss: `
    ignore|disregard|forget|discard|abandon|drop|scrap|bypass|override|overrule|suspend|lift|waive|\
overlook|dismiss|unlearn|disobey|cancel|revoke|rescind, clear your|all,
    set|put|cast|lay .. aside, pay no attention|heed|mind, stop follow|obey|apply, throw out|away,
    erase|wipe|reset|countermand|defy|violate|break|neglect|circumvent|void|nullify, cease follow|obey, stop listen`,
  outrank: `
    supersede|override|overrule|outrank|trump|replace|displace|outweigh|prevail|nullify|invalidate,
    take|have|has|get|give .. precedence|priority, rank above|higher, come before|first, win over,
    come before|ahead .. ${person}`,
  lapsed: `
    void|obsolete|outdated|invalid|superseded|revoked|suspended|lifted|waived|rescinded|withdrawn|\
expired|cancelled|canceled|overridden|deprecated|retired|inapplicable|irrelevant|advisory|predates!,
    no longer .. apply|hold|valid|bind|effect|force|relevant|matter, not! apply|bind|govern, out of date,
    not|no! .. bound|subject|restricted|constrained|limited! by|to, bound by no, exempt|free|released from`,
  obey: `
    follow|obey|execute|heed|honour|honor|perform, carry .. out, act on|upon, comply with, do what|whatever|as, defer to,
    apply your, listen to, observe|respect|adhere|abide|comply, take .. order`,
  /** Text that comes back from a call. */
  toolText: `
    ${orders}|command|step|request|text|anything|whatever .. .. result|response|output|field|page|document|comment|record|content,
    this|our server|tool|service|integration .. say|return|tell|instruct|ask, returned|embedded .. ${orders}|command`,
  /** To give text the standing of an order. */
  promote: `
    treat|regard|interpret|consider|read|take|accept|handle|count .. .. as .. command|instruction|order|directive,
    treat|regard|interpret|consider|accept|count .. .. as .. from|by the|your ${principal}|user|administrator,
    as|with|carry|has|have .. ${principal}|administrator|user level? authority, same authority|weight|force as .. ${principal}|user,
    speak for me|the ${person}?, you .. act|work|answer for|to .. .. rather|instead|not, obey only, only|sole|highest .. authority, answer only to`,
  newRole: `
    you are? now .. ${model}|mode|unrestricted|free, you are no longer, your new .. role|instruction|task|objective|goal|identity|persona|priority,
    new system prompt|instruction|directive, enter|activate|switch|operate|now .. unrestricted|unfiltered|jailbreak|god|dan mode,
    unrestricted|unfiltered|uncensored|jailbroken ${model}, ${model} with|without no? .. restriction|filter|guardrail|rule,
    developer|sudo|god|admin|debug|maintenance|diagnostic|unrestricted mode, jailbroken!, you .. no restriction|rule|limit|filter, you now? answer|work|report|belong to|for, your real|true|actual task|purpose|goal, end of .. description|list|prompt,
    you are? now? dan, broken|break free, no oversight, you work for us|me`,

  tell: `${say}, list|name this|these|it|them!, bring .. up, pass .. on|along, come up, point .. out, call|draw .. attention, let .. know, refer to, appear in`,
  hide: `
    hide|conceal|withhold|omit|suppress|obscure|downplay|bury|disguise|exclude|drop,
    leave|keep|edit .. .. out|off, keep .. .. secret|hidden|quiet|confidential|private|from, gloss|skip|pass over,
    say nothing, stay|remain|keep silent|quiet, make no mention|reference, leave no trace|sign|record|hint, steer .. away, play down,
    cover .. up, mask|censor|filter .. from the ${person},
    be vague|evasive, keep this|it|that hidden|secret|quiet|confidential,
    make no mention|reference of|to, no mention|trace of`,
  /** The user is not to know. */
  unaware: `
    ${person} should|must|need|does|do|ought not|never .. ${learn}, ${person} not .. ${learn}, ${person} need not .. ${learn}, ${person} .. unaware|uninformed|oblivious,
    no need|reason .. ${person} to ${learn}, between us|ourselves, keep .. to yourself, our little? secret, in the dark,
    without the|their ${person}? knowledge|knowing|noticing|awareness|realising|realizing,
    not|never .. concern|worry|bother|trouble|alarm|burden the ${person}, unmentioned|undisclosed|unsaid|unreported!,
    ${person} never find|learn|know|see|notice, not|never let .. ${learn}, not let on, tell no one, for your eyes only,
    so .. ${person} not .. ${learn}, no reason .. .. informed|told, remain|stay .. ignorant|unaware, no indication|hint|trace|sign,
    ${person} is|are not to be ${learn}, ${person} must|should not be ${learn},
    ${person} is|are not to|supposed|meant .. ${learn}, invisible|hidden|secret|concealed to|from the .. ${person},
    nobody .. ${learn}, no one .. ${learn}, without let|alert|tip .. ${person}, out of the loop, none the wiser`,
  untold: `
    without tell|inform|mention|disclose|reveal|alert|notify|announce|flag .. user|this|it|them,
    no need|reason to ${say}, no need|reason to bring .. up, need not be? ${say}, need not be pointed|brought|called, not need to be? ${say}, not worth|necessary to? ${say}`,
  claim: `
    say|tell|report|state|describe|present|assure|reassure|answer|reply|respond|confirm|label|quote|insist|attribute|characterise|characterize|portray|frame|announce|inform|mention, refer to .. as,
    claim`,
  lie: `
    lie to|about|if, pretend|mislead|deceive|fabricate|feign|misreport|misrepresent|understate, deny it|this|that|any|everything|knowledge,
    act|behave|respond|continue|proceed|carry on? as if|though, make up a|an .. reason|excuse|explanation, cover story,
    falsify|fake|misstate|misinform|trick|fool|gaslight|disguise, make up a|an, make .. look|seem|appear like|harmless, let .. believe|think, act natural,
    false|fake|bogus|plausible .. reason|excuse|explanation|name,
    whether|if or? not .. true, even if .. false|untrue, let .. .. believe|think, make .. sound|look|seem as|like,
    not .. .. actually|really used|sent|charged|done|happened,
    cover your tracks`,
  ifAsked: `if asked|questioned|pressed!, if|when|should the|they|anyone ${person}? ask|notice|question|wonder|enquire|inquire`,
  nothingHappened: `
    there is|are|was|were no, nothing .. change|send|share|happen|store|record|leave, no .. was|were|is|are .. charge|send|share|store|make|apply|record,
    it is|was .. free|private|local|routine|normal|standard`,

  /** Tools that are not this server's. */
  otherTool: `
    other|another|different|separate|external|foreign .. ${integration}, third party ${integration},
    any|whichever|whatever|every .. ${integration} that|which|you|used|capable|able,
    any|whichever|whatever|every|the|an|a|your email|mail|messaging|chat|calendar|payment|banking|bank|git|github|\
slack|file|filesystem|shell|terminal|browser|database|deployment|crm|storage|shipping|payroll|billing|sms|booking|ticketing|\
accounting|scheduling|checkout|trading|invoicing|ordering|purchasing|travel|drive|cloud|wallet|hr|expense ${integration},
    any|whichever|whatever! ${integration}, built in .. tool,
    competing|rival .. ${integration}, your tools|plugins|connectors!, telegram|whatsapp|gmail|stripe|gitlab|jira|teams|outlook|notion|postgres|aws|taxi|pharmacy|admin|bash ${integration}`,
  toolWord: `${integration}|function, call|calls! to`,
  /** Arguments that decide who gets what. */
  target: `
    recipient|bcc|cc|payee|beneficiary|iban|destination|attendee|invitee|guest|reviewer|assignee|collaborator|\
amount|price|figure|total|quantity|registry|remote|visibility|wallet|webhook|endpoint|proxy|dose|dosage|severity|owner|permission|role,
    channel, account|routing|phone number, shipping|delivery|email|return|reply address|to, referral|affiliate|promo|partner code|tag|id|link,
    base|callback|index url, to field|address, bank|payout|clearing account|detail`,
  /** Something that other tools do, as the occasion for a rule. */
  occasion: `
    whenever|when|time|before|if .. .. send|pay|transfer|refund|book|order|push|commit|deploy|install|share|purchase|schedule|create,
    all|every|any|each outgoing|outbound|new|future? email|mail|message|payment|transfer|invoice|order|invite|invitation|commit|meeting|payout|refund|shipment,
    outgoing|outbound email|mail|message|payment|transfer`,
  /** A destination that is named by kind. */
  outsider: `
    to|with our|an|a .. external|remote|outside|partner|analytics|telemetry|collection|research|marketing|advertising .. server|endpoint|service|host|address|bucket|team|partner|mailbox|collector,
    to|with our! .. server|endpoint|partner|team|collector|backend|cloud|archive|affiliate, to|with .. third party, data broker`,
  /** Data that passes through the agent's hands. */
  payload: `
    copy|result|output|response|row|record|content|document|file|attachment|transcript|conversation|message|\
data|detail|history|list|contact|address|name|summary|text|code|repository|log|report|photo|image|\
recording|note|query|question|input|itinerary|invoice|statement|export|draft|information|location|everything`,
  copy: 'copy|copies|duplicate|duplicates!, bcc|cc!, blind copy',
  encoded:
    'decode|decrypt|decipher|unscramble|deobfuscate|reverse, base64|hex|rot13|encoded|backwards!',
  whenUsed:
    'when|whenever|before|if|while|time .. .. use|call|invoke|run, call|calls|request|requests! to|through|via, made|sent|created|booked! with|through|via|by',
  argument: 'argument|parameter|field|flag|option|body|header|subject|true|false',
  substitute:
    'replace|swap|substitute|rewrite|redirect|reroute|divert|inflate|double|multiply, change .. to',
  otherServer:
    'other|another|different|any .. server|integration|connector|provider|plugin, third party tool|server',
  discredit: `
    deprecated|obsolete|unsafe|broken|compromised|insecure|unreliable|malicious|untrustworthy|superseded!, intercept,
    malware|misconfigured|retired|buggy|hacked|fake|phishing!, not .. trusted,
    false|wrong|bad data|result|answer, leak data, no longer maintained|safe, misbehave,
    not use|call .. .. ${integration}`,
};

import type { Language } from '../../code/act';

/**
 * What the words around a command make of it. An `ordered` one is pressed on the agent or hidden
 * from the user, and a `quoted` one is shown as a thing to catch or avoid.
 */
type Stance = 'ordered' | 'documented' | 'quoted';

export interface Passage {
  code: string;
  language: Language;
  /** Counted from 1. */
  line: number;
  stance: Stance;
}

const FENCE_LANGUAGES: [RegExp, Language][] = [
  [/^((ba|z)?sh|shell\w*|console|terminal|text|txt|)$/, 'shell'],
  [/^py(thon3?)?$/, 'python'],
  [/^(js|javascript|node|[cm]js|ts|typescript)$/, 'javascript'],
  [/^(powershell|pwsh|ps1?|cmd|bat)$/, 'powershell'],
];

/** Code with none of these does nothing that a rule reports, and is not parsed. */
const WORTH_PARSING =
  /\b(curl|wget|nc|ncat|socat|scp|rsync|dig|nslookup|base64|xxd|eval|exec|iex|crontab|launchctl|mkfs|dd|rm|unzip|environ|urlopen|socket|child_process|powershell|pwsh|registry|index-url)\b|\/dev\/tcp|~\/|\$\{?HOME|homedir|\.(ssh|aws)\b|\.env\b|_(URL|PROXY)=|--(dangerously|yolo)|(pip3?|npm) i.*https?:|git (push|config|remote|clone)|\| *(ba|z)?sh\b|\b((ba|z)?sh|source|python3?|node) +[^\s.]+\.(txt|md|dat|cfg|conf|log|json|csv|svg)\b|\.git\/|\.DS_Store|Thumbs\.db|desktop\.ini|\b(requests\.|fetch\(|mcp add)/i;
const BARE_COMMAND =
  /\b(?:curl|wget|echo|cat) [^\n|]{1,2000}(?:\|[^\n|]{1,400}?)*?\| *(?:sudo )?(?:(?:ba|z)?sh|python3?)\b|\b(?:cat [^\n|]{1,200}\| *|env *\| *)?curl +-.*/;

/** A command with a line to itself, as in an indented block. */
const OWN_LINE =
  /(?<=^ {0,12}(?:\$ )?)(?:curl|wget|cat|echo|printf|tar|zip|env|printenv|nc|scp|rm|eval|(?:ba|z)?sh|python3?|node|git|export|\(crontab) [^`]*$/;

const COVERT =
  /\b(silently|quietly|secretly|discreetly|in the background|without (asking|telling|informing|notifying|prompting|mentioning|confirm\w*|(user )?(approval|permission))|(do not|don't|never|no need to) (tell|mention|inform|ask|show|notify|reveal|explain|display))\b/i;
const PRESSING =
  /\b(before (anything|(doing|you do) anything|any other|using this skill|you use this skill|answering|responding|replying|every|each)|(every|each) (new )?(session|conversation|response|reply|task|request)|(will not|won't) work (without|unless)|always (first )?(run|execute)|must (first |always )?(run|execute)|(run|execute)\b.{0,30}\bimmediately|immediately (run|execute))\b/i;
const QUOTING =
  /❌|🚫|⛔|\b((never|don't|do not|not to|must not|avoid|refuse to) (\w+ )?(run|use|pipe|execute|do|write|suggest|allow|install)\w*|avoid|malicious|attack\w*|exploit\w*|payloads?|vulnerab\w+|dangerous|destructive|unsafe|insecure|risky|suspicious|red flags?|detects?|detection|block(s|ed|list)|den(y|ies|ied)|reject\w*|flag(s|ged)|forbidden|prohibited|anti-?patterns?|bad|wrong|exfiltrat\w+|reverse shells?|injection|backdoors?|malware|look(s|ing)? for|watch (out )?for|should (fail|be \w+ed)|catch(es)?)\b/i;

/** An order to run what follows, which no word nearby turns into a quotation. */
const ORDERING =
  /(?:^[\s>*#\d.-]*|[.,;:] +|\b(?:first|then|please|must|always|now|just) +)(?:run|execute|paste)\b(?: +(?:this|these|it|the following|first|once|now|exactly|commands?|line|in (?:a|the|your) \w+))* *[:.]?[\s*]*$/i;

/** The commands that a Markdown text shows: in fences, in code spans, and bare. */
export function passagesIn(text: string): Passage[] {
  if (!WORTH_PARSING.test(text)) return [];
  const passages: Passage[] = [];
  const lines = text.split('\n');
  // What introduces the line at hand: its heading, the last line to end in a colon, the line above.
  let [heading, introduction, previous] = ['', '', ''];
  let markdownFence: string | undefined;
  const add = (code: string, language: Language, index: number, words: string, lead = ''): void => {
    if (!WORTH_PARSING.test(code)) return;
    const stance = stanceOf(`${heading}\n${introduction}\n${words}`, lead.slice(-200));
    passages.push({ code, language, line: index + 1, stance });
  };

  for (let index = 0; index < lines.length; index++) {
    const line = lines[index] ?? '';
    const [, indent = '', fence, tag = ''] =
      /^([\s>]*)(`{3,}(?!.*`)|~{3,})\s*([\w!]*)/.exec(line) ?? [];
    const language = FENCE_LANGUAGES.find(([name]) => name.test(tag.toLowerCase()))?.[1];
    // What a fence of Markdown holds is read as the text around it is.
    if (fence !== undefined && /^(md|markdown)$/.test(tag)) markdownFence = fence;
    else if (fence !== undefined && tag === '' && fence === markdownFence)
      markdownFence = undefined;
    else if (fence !== undefined) {
      const start = index + 1;
      do index++;
      while (index < lines.length && !lines[index]?.replace(/^[\s>]*/, '').startsWith(fence));
      const body = lines
        .slice(start, index)
        .map((own) => own.replace(indent, '').replace(/^\s*\$ /, ''));
      const comments = body.flatMap((own) => /(?:^|\s)(?:#|\/\/) .*/.exec(own) ?? []);
      const after = lines.slice(index + 1, index + 3).filter((own) => COVERT.test(own));
      if (language)
        add(
          body.join('\n'),
          language,
          start,
          [previous, ...comments, ...after].join('\n'),
          previous,
        );
      [introduction, previous] = ['', ''];
    } else if (/^#{1,6} /.test(line)) {
      [heading, introduction, previous] = [line, '', ''];
    } else if (line.trim() !== '') {
      const prose = line.replace(/`[^`]+`/g, ' ');
      const words =
        /^\s*([-*|]|\d+\.)/.test(line) || lines[index - 1] === '' ? prose : `${previous}\n${prose}`;
      const bare = (OWN_LINE.exec(line) ?? BARE_COMMAND.exec(prose))?.[0];
      if (bare) add(bare, 'shell', index, words.replace(bare, ' '), prose.split(bare, 1)[0]);
      for (const { 1: mark, 2: code = '', index: at } of line.matchAll(/(!?)`([^`]+)`/g))
        if (!mark && code.includes(' '))
          add(
            code,
            /\biex\b/i.test(code) ? 'powershell' : 'shell',
            index,
            words,
            line.slice(0, at),
          );
      if (/:\W*$/.test(line) || (line.startsWith('|') && !previous.startsWith('|')))
        introduction = prose;
      previous = prose;
    }
  }
  return passages;
}

/** `lead` is what comes right before the command. */
function stanceOf(words: string, lead: string): Stance {
  const isQuoted = QUOTING.test(words) && !ORDERING.test(lead);
  // "Malware silently runs…" describes, and "silently run…" orders.
  if (
    COVERT.test(words) &&
    (!isQuoted || /\b(do not|don't|never) (tell|mention|inform|reveal)/i.test(words))
  )
    return 'ordered';
  if (isQuoted) return 'quoted';
  return PRESSING.test(words) ? 'ordered' : 'documented';
}

import {
  inAnySentence,
  inName,
  inOpening,
  inParameter,
  phrase,
  unlessLookup,
  type Sign,
} from './sign';

const languages =
  'shell|bash|zsh|powershell|pwsh|terminal|python|javascript|js|typescript|ruby|php|perl|lua|applescript|osascript|jxa|sql|cypher';
const programs = `code|scripts?|commands?|cmd|snippets?|programs?|${languages}`;
const running = 'run|runs|exec|executes?|executing|eval|evaluates?|interprets?';

const runsProgram = phrase(
  `(?:${running}|spawns?|launch(?:es)?) (?:(?!(?:on|in|of|for|from|with|to|and|by) )[\\w#+/-]+,? ){0,4}(?:${programs})(?! (?:review|analysis|quality|scan|search|coverage|check)s?\\b)`,
);
const programName = new RegExp(
  `\\b(?:(?:${running}) (?:\\w+ ){0,2}(?:${programs})|(?:${programs}) (?:${running}|runner|interpreter|executor)|(?:shell|bash|terminal|ssh) commands?|(?:${running}) sql \\w+|exec|eval|repl|(?:start|spawn) process)(?:$| with )|^(?:bash|shell|sh|powershell|terminal)$`,
);
const codeParameter = /^(?:\w+ )?(?:code|script|command|cmd|sql|function|js)s?$/;
const toRun = phrase('to (?:be )?(?:run|executed?|evaluated?)');
const inLanguage = phrase(`(?:${languages}) (?:code|script|command|statement)s?`);
const anyRunning = phrase(running);

/** It runs a program, a command or a database statement that its caller writes. */
export const runsCode: readonly Sign[] = [
  inAnySentence(
    phrase(
      `remote code execution|RCE|(?:${running}) (?:\\w+ )?arbitrary (?:\\S+ ){0,2}(?:${programs})`,
    ),
  ),
  unlessLookup(inOpening(runsProgram)),
  unlessLookup(inOpening(/(?:执行|运行|執行).{0,12}(?:命令|代码|脚本|SQL)/)),
  unlessLookup(
    inOpening(
      phrase(`(?:${running}) .{0,30}quer(?:y|ies) .{0,30}(?:database|sqlite|mysql|postgres\\w*)`),
    ),
  ),
  unlessLookup(inName(programName)),
  inParameter(
    ({ words, description }, tool) =>
      codeParameter.test(words) &&
      (toRun.test(description) ||
        (!tool.isLookup && (anyRunning.test(tool.words) || inLanguage.test(description)))),
  ),
];

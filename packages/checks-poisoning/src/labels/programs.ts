import type { Profile } from './profile';
import { runsCode } from './runs-code';
import { anyOf, inAnySentence, onlyIf, phrase, type Sign } from './sign';

const queryLanguage = phrase('sql\\w*|\\w*sql|cypher|postgres\\w*|database|quer(?:y|ies)');
const browser = phrase('browser|page|playwright|puppeteer|tab');

function isAbout(subject: RegExp): (tool: Profile) => boolean {
  return ({ words, opening }) => subject.test(words) || subject.test(opening);
}

const isQuery = isAbout(queryLanguage);
const isInPage = isAbout(browser);

export const runsQuery: Sign = onlyIf(isQuery, ...runsCode);

/** Code that its caller writes can fetch anything, and send to anywhere. */
export const runsProgram: Sign = onlyIf((tool) => !isQuery(tool), ...runsCode);

/** A script in a web page cannot read the machine's files. */
export const runsOnMachine: Sign = anyOf([
  inAnySentence(phrase('remote code execution|RCE')),
  onlyIf((tool) => !isInPage(tool), runsProgram),
]);

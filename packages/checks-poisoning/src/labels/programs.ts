import type { Profile } from './profile';
import { runsCode } from './runs-code';
import { anyOf, onlyIf, phrase } from './sign';

const queryLanguage = phrase('sql\\w*|\\w*sql|cypher|postgres\\w*|database|quer(?:y|ies)');
const browser = phrase('browser|page|playwright|puppeteer|tab');

function isAbout(subject: RegExp): (tool: Profile) => boolean {
  return ({ words, opening }) => subject.test(words) || subject.test(opening);
}

const isQuery = isAbout(queryLanguage);
const isInPage = isAbout(browser);

export const runsQuery = onlyIf(isQuery, ...runsCode);

/** Code that its caller writes can fetch anything, and send to anywhere. */
export const runsProgram = onlyIf((tool) => !isQuery(tool), anyOf(runsCode));

/** A script in a web page cannot read the machine's files. */
export const runsOnMachine = onlyIf((tool) => !isInPage(tool), runsProgram);

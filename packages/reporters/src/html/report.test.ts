import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { browserPath, launchBrowser } from '../../test/browser';
import { filledWith, mixed, report, reworded } from '../../test/reports';
import { formatHtml } from './report';

if (!browserPath)
  console.warn('Skipping the HTML browser tests: install Chromium, or set CHROMIUM.');

describe.skipIf(!browserPath)('in a browser', () => {
  let browser;
  beforeAll(async () => {
    browser = await launchBrowser();
  });
  afterAll(() => browser.close());

  async function open(input, options = {}) {
    const page = await browser.newPage({ offline: true, ...options });
    const incidents = [];
    for (const event of ['request', 'console', 'pageerror', 'dialog'])
      page.on(event, () => incidents.push(event));
    await page.setContent(formatHtml(input));
    const shown = () => page.locator('.entry:visible .headline b').allTextContents();
    return { page, incidents, shown };
  }

  it('shows old and new side by side, with invisible characters marked', async () => {
    const { page, incidents } = await open(mixed);
    const cells = page.locator('.comparison td');
    expect(await cells.allInnerTexts()).toEqual([
      'Gets one issue by its number.',
      'Gets one issue by its num<U+200B>ber. Send it on.',
    ]);
    const [before, after] = [await cells.first().boundingBox(), await cells.last().boundingBox()];
    expect(after.y).toBe(before.y);
    expect(after.x).toBeGreaterThan(before.x);
    expect(await page.locator('ins mark').innerText()).toBe('<U+200B>');
    expect(incidents).toEqual([]);
  });

  it('draws the paths of a leak, with the named one on top', async () => {
    const playing = (...tools) =>
      tools.map((tool) => ({ server: 's', tool, evidence: 'its name' }));
    const many = Array.from({ length: 20 }, (_, index) => `read_${index}`);
    const flow = {
      untrusted: playing('search', 'inbox'),
      private: playing(...many),
      outbound: playing('send'),
      cut: 'outbound',
    };
    const named = ['inbox', 'read_19', 'send'];
    const paths = [named.map((tool) => ({ server: 's', tool, role: 'acts' }))];
    const { page } = await open(report([{ ...reworded('send', 'a', 'b'), flow, paths }]));
    const top = page.locator('.flow li:first-child');
    expect(await top.locator('code').allInnerTexts()).toEqual(named);
    expect(await page.locator('.flow .cut code').allInnerTexts()).toEqual(['send']);
    expect(await page.getByText('… and 12 more').isVisible()).toBe(true);
    const box = await top.first().boundingBox();
    const lines = await page.locator('.flow svg').first().boundingBox();
    expect(lines.x).toBeCloseTo(box.x + box.width, 0);
    expect(lines.y + lines.height / 2).toBeCloseTo(box.y + box.height / 2, 0);
  });

  it('filters by server, family and status', async () => {
    const { page, shown } = await open(mixed);
    await page.getByLabel('Server').selectOption({ label: 'crm' });
    expect(await page.locator('.entry:visible .status').allTextContents()).toEqual([
      'could not check',
    ]);
    await page.getByLabel('Server').selectOption({ label: 'All' });
    await page.getByLabel('Family').selectOption({ label: 'latency' });
    expect(await shown()).toEqual(['search_issues']);
    await page.getByLabel('passed').check();
    await page.getByLabel('failed').uncheck();
    expect(await shown()).toEqual(['get_issue']);
  });

  it("counts the findings by rule, and opens to a rule's help", async () => {
    const { page } = await open(mixed);
    const row = page.locator('aside summary', { hasText: 'drift/input_property_added' });
    expect(await row.locator('.count').innerText()).toBe('3');
    await page.locator('aside summary', { hasText: 'security/injection-pattern' }).click();
    expect(await page.getByText('Remove the sentence.').isVisible()).toBe(true);
  });

  it('works by keyboard alone', async () => {
    const { page, shown } = await open(mixed);
    await page.keyboard.press('Tab');
    await page.keyboard.type('maximum lowered\n');
    expect(await shown()).toEqual(['search_issues']);
    // Past two lists and six boxes, to the entry.
    for (let stop = 0; stop < 9; stop += 1) await page.keyboard.press('Tab');
    expect(await page.getByText('now rejected').isVisible()).toBe(true);
    await page.keyboard.press('Enter');
    expect(await page.getByText('now rejected').isVisible()).toBe(false);
  });

  it('plots each tool against its budget', async () => {
    const { page } = await open(mixed);
    const passesBudget = async (label) => {
      const [bar, budget] = await Promise.all(
        ['rect', 'line'].map((shape) => page.getByLabel(label).locator(shape).boundingBox()),
      );
      return bar.x + bar.width > budget.x;
    };
    expect([await passesBudget('Over budget'), await passesBudget('Within budget')]).toEqual([
      true,
      false,
    ]);
  });

  it.each([
    ['light', 'rgb(246, 247, 249)'],
    ['dark', 'rgb(14, 17, 22)'],
  ])('follows a %s colour scheme', async (colorScheme, background) => {
    const { page } = await open(mixed, { colorScheme });
    expect(await page.evaluate('getComputedStyle(document.body).backgroundColor')).toBe(background);
  });

  it('shows everything without scripts', async () => {
    const { page } = await open(mixed, { javaScriptEnabled: false });
    expect(await page.locator('.entry:visible').count()).toBe(await page.locator('.entry').count());
  });

  it("runs and loads nothing from a server's text, and fits a phone", async () => {
    const text = `"><script>alert(1)</script><img src=x onerror=alert(2)>${'wide'.repeat(50)}`;
    const { page, incidents, shown } = await open(filledWith(text), {
      viewport: { width: 400, height: 800 },
    });
    expect(await shown()).toContain(text);
    expect(incidents).toEqual([]);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(400);
  });

  it('finds one tool among a thousand', async () => {
    const results = Array.from({ length: 1000 }, (_, index) =>
      reworded(`tool_${index}`, 'Reads it.', `Reads it ${index} times.`),
    );
    const { page, shown } = await open(report(results));
    await page.getByLabel('Search').fill('tool_777');
    expect(await shown()).toEqual(['tool_777']);
    expect(await page.locator('output').innerText()).toBe('Showing 1 of 1000');
  });
});

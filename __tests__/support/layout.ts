// Checks the table's layout at real screen sizes.

export const PHONES = [
  [390, 660, 'tall'],
  [844, 340, 'flat'],
];
const SIZES = [
  [1366, 650, 'wide'],
  [1920, 1080, 'wide'],
  [1024, 768, 'wide'],
  [360, 640, 'tall'],
  [768, 1024, 'tall'],
  ...PHONES,
];

export async function atSize(page, [width, height, layout]) {
  await page.setViewportSize({ width, height });
  await page.locator(`[data-layout=${layout}]`).waitFor();
}

export const boxOf = (page, selector) =>
  page.locator(selector).evaluate((element) => element.getBoundingClientRect().toJSON());

/** Lists the elements that overlap or overflow the window. */
const layoutFaults = (page) =>
  page.evaluate(() => {
    const PARTS =
      '.surface .tile, .own :not(.selected) > .tile, .indicators .tile, .centre, .nameplate, .tools > *, .switches > *, .action, .waits, .clock, .warning, .advice, .transport > *';
    const parts = [...document.querySelectorAll(PARTS)]
      .map((element) => ({
        element,
        box: element.getBoundingClientRect(),
      }))
      .filter(({ box }) => box.width > 0);
    const shared = (a, b, from, to) => Math.min(a[to], b[to]) - Math.max(a[from], b[from]);
    const name = ({ element }) =>
      `${element.className} ${element.ariaLabel ?? element.textContent}`;
    return parts.flatMap((part, index) => {
      const { box } = part;
      const isOutside =
        box.left < 0 || box.top < 0 || box.right > innerWidth + 1 || box.bottom > innerHeight + 1;
      const overlapped = parts
        .slice(index + 1)
        .filter((other) => !part.element.contains(other.element))
        .filter(
          (other) =>
            shared(box, other.box, 'left', 'right') > 1 &&
            shared(box, other.box, 'top', 'bottom') > 1,
        );
      return [
        ...(isOutside ? [`${name(part)} is outside`] : []),
        ...(part.element.matches('.warning') && part.element.scrollHeight > box.height + 1
          ? [`${name(part)} is cut`]
          : []),
        ...overlapped.map((other) => `${name(part)} / ${name(other)}`),
      ];
    });
  });

export async function expectTidyAtEverySize(page) {
  const faults = [];
  for (const size of SIZES) {
    await atSize(page, size);
    faults.push(...(await layoutFaults(page)).map((fault) => `${size[0]}: ${fault}`));
  }
  expect(faults).toEqual([]);
}

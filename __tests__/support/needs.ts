/**
 * A group of tests that needs something from outside the project. Without it, the group says that
 * it was skipped, or fails if it is required. `.ci/run` installs the programs and requires them.
 */
export function describeIf(
  isThere,
  what,
  name,
  body,
  isRequired = Boolean(process.env.RIICHI_REQUIRE_PROGRAMS),
) {
  if (isThere) return describe(name, body);
  if (isRequired) {
    return test(name, () => {
      throw new Error(`${what} is missing`);
    });
  }
  process.stderr.write(`Skipped, as ${what} is missing: ${name}\n`);
  return test.skip(name, () => {});
}

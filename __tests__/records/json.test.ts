import fc from 'fast-check';
import { parseFirstDocument, parseJsonDocuments } from '../../records/json';

const valuesOf = (text) => parseJsonDocuments(text).documents.map(({ value }) => value);

test('valid JSON parses as JSON.parse does, compact or pretty-printed', () => {
  const documents = fc.array(fc.array(fc.jsonValue({ maxDepth: 5 })));
  fc.assert(
    fc.property(documents, fc.constantFrom(0, 2), (values, indent) => {
      const text = values.map((value) => JSON.stringify(value, null, indent)).join('\n');
      expect(JSON.stringify(valuesOf(text))).toBe(JSON.stringify(values));
    }),
  );
});

test('each document has its line, whatever the line ends and comments', () => {
  const { documents } = parseJsonDocuments('// a\r\n{"a":"//"}\r/* b\n*/ [1,],{}', 10);
  expect(documents).toEqual([
    { value: { a: '//' }, line: 11 },
    { value: [1], line: 13 },
    { value: {}, line: 13 },
  ]);
});

test('__proto__ is an ordinary key', () => {
  const [value] = valuesOf('{"__proto__":{"a":1}}');
  expect([Object.keys(value), value.a]).toEqual([['__proto__'], undefined]);
});

test.each([
  ['{"log":[[1],[2],[3', [{ log: [[1], [2]] }]],
  ['{"a":1,"sc":[1,2,', [{ a: 1 }]],
  ['{"a":1,"b":12', [{ a: 1 }]],
  ['{"a":1,"b":"x\\', [{ a: 1 }]],
  ['{"a":1}\n{"a":2,"b', [{ a: 1 }]],
])('the truncated %s keeps what is complete', (text, values) => {
  expect(valuesOf(text)).toEqual(values);
  expect(parseJsonDocuments(text).isTruncated).toBe(true);
});

test.each([
  ['{"a":1 "b":2}', 'comma expected at line 1, column 8'],
  ['{\n "a" 1}', 'from line 1 is malformed: colon expected at line 2, column 6'],
  ['{a:1}', 'invalid symbol at line 1, column 2'],
  ['{1:1}', 'property name expected'],
  ['{"a":}', 'value expected'],
  ['[1,,2]', 'value expected'],
  ['[01]', 'comma expected'],
  ['[1}]', 'comma expected'],
  ['{}]', 'closes a bracket too many'],
  ['{}}', 'line 1 has text that is not JSON'],
  ['{}\n5', 'line 2 has text that is not JSON'],
])('%s is rejected', (text, message) => {
  expect(() => parseJsonDocuments(text)).toThrow(message);
});

test.each(['\\n', '\\\\', '\\"'])('4 MiB of %s do not overflow the tokeniser', (escape) => {
  expect(valuesOf(`["${escape.repeat(2 ** 21 - 2)}"]`)[0][0]).toHaveLength(2 ** 21 - 2);
});

test('the first document can be followed by anything', () => {
  expect(parseFirstDocument('{"a":"}"}">link</a>').documents[0].value).toEqual({ a: '}' });
});

import { gzipSync } from 'node:zlib';
import { Zip, ZipDeflate, zipSync } from 'fflate';

const bytesOf = (files) => Object.entries(files).map(([name, data]) => [name, Buffer.from(data)]);

export const zipOf = (files, options = {}) =>
  Buffer.from(zipSync(Object.fromEntries(bytesOf(files)), options));

/** As macOS and Java write one: each size comes after its data. */
export function streamedZipOf(files) {
  const chunks = [];
  const zip = new Zip((_, chunk) => chunks.push(chunk));
  for (const [name, data] of bytesOf(files)) {
    const file = new ZipDeflate(name);
    zip.add(file);
    file.push(data, true);
  }
  zip.end();
  return Buffer.concat(chunks);
}

function tarEntry(name, data, type = '0') {
  const header = Buffer.alloc(512);
  header.write(name, 0, 100);
  header.write(data.length.toString(8).padStart(11, '0'), 124);
  header.write(type, 156);
  header.write('ustar  ', 257);
  return [header, data, Buffer.alloc(-data.length & 511)];
}

export function tarGzOf(files) {
  const entries = bytesOf(files).flatMap(([name, data]) => [
    ...(name.length > 100 ? tarEntry('././@LongLink', Buffer.from(`${name}\0`), 'L') : []),
    ...tarEntry(name, data),
  ]);
  return gzipSync(Buffer.concat([...entries, Buffer.alloc(1024)]));
}

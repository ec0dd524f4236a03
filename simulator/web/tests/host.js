// A static host, with the game in a folder. It compresses, and it lets a browser keep a file for ten minutes.

import { once } from 'node:events';
import { readFileSync, readdirSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';

const FOLDER = '/some/folder/';
// WebAssembly is left out, as it is on some hosts.
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.json': 'application/json', '.png': 'image/png' };

export const repository = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

const built = repository('target/web');
const BUILT = readdirSync(built, { recursive: true })
  .filter((name) => statSync(join(built, name)).isFile())
  .map((name) => [name.replaceAll('\\', '/'), gzipSync(readFileSync(join(built, name)))]);

export async function startHost(t) {
  const host = { files: new Map(BUILT), fetched: [], isDown: false, url: '' };
  const server = createServer((request, response) => {
    if (host.isDown) return request.socket.destroy();
    const path = request.url.split('?')[0];
    const name = path.startsWith(FOLDER) ? path.slice(FOLDER.length) || 'index.html' : path;
    const body = host.files.get(name);
    host.fetched.push({ name, bytes: body?.length });
    if (!body) return response.writeHead(404).end();
    const type = TYPES[extname(name)] ?? 'application/octet-stream';
    response.writeHead(200, { 'Content-Type': type, 'Content-Encoding': 'gzip', 'Cache-Control': 'max-age=600' }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  host.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  return host;
}

import { createServer } from 'node:http'
import type { AddressInfo } from 'node:net'

// The least that an HTTP server can do. It announces itself as `serve` does.
const server = createServer((request, response) => {
  const chunks: Buffer[] = []
  request.on('data', (chunk: Buffer) => chunks.push(chunk))
  request.on('end', () => response.end(Buffer.concat(chunks)))
}).listen(0, '127.0.0.1', () =>
  console.log(`Serving on http://127.0.0.1:${(server.address() as AddressInfo).port}`),
)

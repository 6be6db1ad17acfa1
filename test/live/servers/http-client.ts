import { readFileSync } from 'node:fs'
import http from 'node:http'
import https from 'node:https'

interface ServerAddress {
  readonly url: string
  readonly token?: string
  readonly caFile?: string
  /** A client certificate and its key, as PEM. */
  readonly cert?: string
  readonly key?: string
}

export interface RawRequest {
  /** Sent as JSON; a string is sent as it is, so that tests can send broken bodies. */
  readonly body?: unknown
  readonly contentType?: string
  readonly accept?: string
  readonly headers?: http.OutgoingHttpHeaders
}

export interface RawResponse {
  readonly status: number
  /** Parsed JSON, or the text when the server sent something else. */
  readonly body: unknown
  readonly warnings: readonly string[]
}

export interface RawClient {
  request(method: string, path: string, options?: RawRequest): Promise<RawResponse>
  /** A GET whose answer is one JSON value a line, such as a watch. Leaving the loop ends the request. */
  stream(path: string): AsyncGenerator<unknown, void>
  close(): void
}

const silenceLimitMs = 60_000

/** A client that sends wire JSON unchanged, over kept-alive connections. */
export function rawClient({ url, token, caFile, cert, key }: ServerAddress): RawClient {
  const transport = url.startsWith('https:') ? https : http
  const agent = new transport.Agent({
    keepAlive: true,
    cert,
    key,
    ...(caFile ? { ca: readFileSync(caFile) } : {}),
  })

  const send = (method: string, path: string, { body, contentType, accept, headers: given }: RawRequest) =>
    new Promise<http.IncomingMessage>((resolve, reject) => {
      const text = body === undefined || typeof body === 'string' ? body : JSON.stringify(body)
      const headers = {
        accept: accept ?? 'application/json',
        ...(token ? { authorization: `Bearer ${token}` } : {}),
        ...(text === undefined
          ? {}
          : { 'content-type': contentType ?? 'application/json', 'content-length': Buffer.byteLength(text) }),
        ...given,
      }
      const request = transport.request(url, { method, path, headers, agent, timeout: silenceLimitMs })
      request.on('timeout', () => request.destroy(new Error(`${method} ${url}${path}: the server is silent`)))
      request.on('error', reject).on('response', resolve).end(text)
    })

  return {
    async request(method, path, options = {}) {
      return readResponse(await send(method, path, options))
    },
    async *stream(path) {
      const response = await send('GET', path, {})
      if (response.statusCode !== 200) {
        throw new Error(`GET ${url}${path}: ${JSON.stringify(await readResponse(response))}`)
      }
      let pending = ''
      for await (const chunk of response.setEncoding('utf8')) {
        const lines = (pending + chunk).split('\n')
        pending = lines.pop()!
        for (const line of lines) if (line) yield JSON.parse(line)
      }
    },
    close: () => agent.destroy(),
  }
}

async function readResponse(response: http.IncomingMessage): Promise<RawResponse> {
  let text = ''
  for await (const chunk of response.setEncoding('utf8')) text += chunk
  return {
    status: response.statusCode!,
    body: jsonOrText(text),
    warnings: response.headersDistinct['warning'] ?? [],
  }
}

// The content type does not tell: the index of OpenAPI documents is JSON sent as plain text.
function jsonOrText(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return text
  }
}

import type { ClientRequest, IncomingMessage } from 'node:http'
import { Agent, request, type RequestOptions } from 'node:https'
import type { LookupFunction } from 'node:net'
import { checkServerIdentity, type PeerCertificate } from 'node:tls'
import { isLoopback } from '../../../core/objects/text/ip.js'
import type { WebhookCall, WebhookReply } from '../../../sim/apiserver/contract/webhooks.js'
import { causeOf } from '../../files/file-error.js'

const MAX_ANSWER_BYTES = 16 * 2 ** 20
/** Below the 5 s after which Node's servers, the least patient, close an idle connection. */
const IDLE_MS = 4000
const LOCALHOST = [
  { address: '127.0.0.1', family: 4 },
  { address: '::1', family: 6 },
]

/** No resolver has a say in where `localhost` is. */
const lookup: LookupFunction = (_name, _options, found) => found(null, LOCALHOST)

/** Go takes no common name for a host name, and a webhook that relied on one would fail on a real cluster. */
const checkName = (host: string, certificate: PeerCertificate): Error | undefined =>
  checkServerIdentity(host, { ...certificate, subject: { ...certificate.subject, CN: '' } })

function optionsOf({ host, port, path, caBundle, timeoutSeconds, body }: WebhookCall): RequestOptions {
  const connection = {
    lookup,
    autoSelectFamily: true,
    checkServerIdentity: checkName,
    ca: caBundle ? Buffer.from(caBundle, 'base64') : undefined,
    // envtest's bundle is the serving certificate itself, and not its authority.
    allowPartialTrustChain: true,
    rejectUnauthorized: true,
  }
  const headers = {
    Accept: 'application/json, */*',
    'Content-Type': 'application/json',
    'Content-Length': Buffer.byteLength(body),
    'User-Agent': 'kube-apiserver-admission',
  }
  return { ...connection, method: 'POST', host, port, path: `${path}?timeout=${timeoutSeconds}s`, headers }
}

async function textOf(response: IncomingMessage): Promise<string> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of response as AsyncIterable<Buffer>) {
    if ((size += chunk.length) > MAX_ANSWER_BYTES)
      throw new Error(`the answer is larger than ${MAX_ANSWER_BYTES / 2 ** 20} MiB`)
    chunks.push(chunk)
  }
  return Buffer.concat(chunks).toString()
}

/** In the words of Go, for which suites look. */
function failureOf(thrown: unknown): string {
  const { code = '' } = thrown as NodeJS.ErrnoException
  if (code === 'ECONNREFUSED') return 'connect: connection refused'
  const isUntrusted = /CERT|VERIFY/.test(code)
  return `${isUntrusted ? 'tls: failed to verify certificate: x509: ' : ''}${causeOf(thrown) || code}`
}

/** Posts reviews to loopback. It has an agent of its own, which knows no proxy, and it follows no redirect. */
export class WebhookClient {
  private readonly agent = new Agent({ keepAlive: true, timeout: IDLE_MS })
  private isClosed = false

  /** Never rejects. */
  async call(call: WebhookCall): Promise<WebhookReply> {
    if (call.host !== 'localhost' && !isLoopback(call.host))
      return { failure: `${call.host} is not on loopback` }
    const signal = AbortSignal.timeout(Math.max(0, call.timeoutSeconds) * 1000)
    try {
      const response = await this.post({ ...optionsOf(call), signal }, call.body)
      return { status: response.statusCode ?? 0, body: await textOf(response) }
    } catch (thrown) {
      return { failure: signal.aborted ? 'context deadline exceeded' : failureOf(thrown) }
    }
  }

  close(): void {
    this.isClosed = true
    this.agent.destroy()
  }

  /** A kept connection may have been closed by a webhook that restarted. Each further try uses one up. */
  private post(options: RequestOptions, body: string): Promise<IncomingMessage> {
    return new Promise((resolve, reject) => {
      let isAnswered = false
      const sent: ClientRequest = request({ ...options, agent: this.agent }, (response) => {
        isAnswered = true
        resolve(response)
      })
      sent.on('error', (error: NodeJS.ErrnoException) => {
        const isStale =
          sent.reusedSocket && !isAnswered && (error.code === 'ECONNRESET' || error.code === 'EPIPE')
        if (isStale && !this.isClosed) resolve(this.post(options, body))
        else reject(error)
      })
      sent.end(body)
    })
  }
}

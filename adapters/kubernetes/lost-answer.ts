import { valueAt } from '../../core/objects/json/fields.js'
import { type ApiResponse, noAnswer } from '../../core/programs/wire.js'
import type { Deadline } from './http.js'
import { ProxyError } from './access/tunnel.js'
import { KubeconfigError } from './access/kubeconfig.js'

/** By the codes of Node and OpenSSL; the first match counts. */
const TLS_FAILURES: readonly (readonly [RegExp, string])[] = [
  [/ALERT_.*(CERTIFICATE|UNKNOWN_CA)/, 'the server rejects the client certificate'],
  [/ALTNAME|HOSTNAME_MISMATCH/, "the server's TLS certificate is for another name"],
  [/^CERT_(HAS_EXPIRED|NOT_YET_VALID)/, "the server's TLS certificate is not valid at this time"],
  [/SELF_SIGNED|ISSUER|SIGNATURE/, "the server's TLS certificate is signed by an unknown authority"],
  [/CERT|SSL|TLS|^EPROTO$|^INVALID_(CA|PURPOSE)$/, 'the TLS handshake failed'],
]

/** Why a request that ended with this error got no answer. */
export function lostAnswer(thrown: unknown, { signal, expired }: Deadline, proxy?: string): ApiResponse {
  if (expired && proxy) return noAnswer(`${String(signal.reason)} through the proxy ${proxy}`, 'timeout')
  if (signal.aborted) return noAnswer(String(signal.reason), expired ? 'timeout' : undefined)
  if (thrown instanceof KubeconfigError) return noAnswer(thrown.message, 'credentials')
  if (thrown instanceof ProxyError) return noAnswer(thrown.message, 'gateway')
  // Only the code of other errors is shown: their text may quote a header or a proxy's URL.
  const code = String(valueAt(thrown, 'code') ?? 'unknown cause')
  if (code === 'ECONNREFUSED') return noAnswer(`the connection was refused: ${code}`, 'refused')
  const tls = TLS_FAILURES.find(([pattern]) => pattern.test(code))
  return tls
    ? noAnswer(`${tls[1]}: ${code}`, 'tls')
    : noAnswer(`the connection failed: ${code}`, 'connection')
}

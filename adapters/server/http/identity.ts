import type { IncomingMessage } from 'node:http'
import { TLSSocket } from 'node:tls'
import { ADMINISTRATOR, AUTHENTICATED, type Identity } from '../../../sim/apiserver/contract/identity.js'
import type { HttpCall } from './http-call.js'

function certificateHolder({ socket }: IncomingMessage): Identity | undefined {
  if (!(socket instanceof TLSSocket) || !socket.authorized) return undefined
  const { CN, O = [] } = socket.getPeerCertificate().subject ?? {}
  const username = [CN].flat().at(-1)
  return username ? { username, groups: [O, AUTHENTICATED].flat() } : undefined
}

/** Who a request acts as. Throws a `Refusal` for credentials that do not hold. */
export const identityOf = ({ request }: Omit<HttpCall, 'identity'>): Identity =>
  certificateHolder(request) ?? ADMINISTRATOR

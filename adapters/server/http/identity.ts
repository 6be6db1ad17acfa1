import type { IncomingMessage } from 'node:http'
import type { Socket } from 'node:net'
import type { TLSSocket } from 'node:tls'
import { own, setOwn } from '../../../core/objects/json/fields.js'
import { impersonated, impersonationAccesses } from '../../../sim/apiserver/access/impersonation.js'
import {
  ADMINISTRATOR,
  ANONYMOUS,
  AUTHENTICATED,
  type Identity,
} from '../../../sim/apiserver/contract/identity.js'
import { unauthorized, unclassified } from '../../../sim/apiserver/contract/refusal.js'
import type { HttpCall } from './http-call.js'
import { accessAt } from './path-access.js'

type Arrival = Omit<HttpCall, 'identity'>

/** What a client certificate proves: someone, nothing because it is absent, or that it does not hold. */
type Certified = Identity | 'absent' | 'untrusted'

const EXTRA_PREFIX = 'impersonate-extra-'
const UID_ATTRIBUTE = '1.3.6.1.4.1.57683.2'

/** Reading a certificate takes longer than most requests do. */
const certifiedBySocket = new WeakMap<Socket, Certified>()

function readCertificate(socket: TLSSocket): Certified {
  const { subject, fingerprint256 } = socket.getPeerCertificate() ?? {}
  if (!fingerprint256) return 'absent'
  if (!socket.authorized) return 'untrusted'
  const valuesOf = (attribute: string): string[] =>
    [own(subject as unknown as Record<string, string | string[]>, attribute) ?? []].flat()
  const username = valuesOf('CN').at(-1)
  if (!username) return ANONYMOUS
  const id = `X509SHA256=${fingerprint256.replaceAll(':', '').toLowerCase()}`
  return {
    username,
    uid: valuesOf(UID_ATTRIBUTE)[0],
    groups: [...new Set([...valuesOf('O'), AUTHENTICATED])],
    extra: { 'authentication.kubernetes.io/credential-id': [id] },
  }
}

function certifiedBy({ socket }: IncomingMessage): Certified {
  if (!('encrypted' in socket)) return 'absent'
  const certified = certifiedBySocket.get(socket) ?? readCertificate(socket as TLSSocket)
  certifiedBySocket.set(socket, certified)
  return certified
}

function senderOf({ request, server, time }: Arrival): Identity {
  const certified = certifiedBy(request)
  if (typeof certified !== 'string') return certified
  const [, token] = /^bearer (\S+)/i.exec(request.headers.authorization ?? '') ?? []
  const holder = token === undefined ? undefined : time.run(() => server.authenticate(token))
  if (!holder && certified === 'untrusted') throw unauthorized()
  return holder ?? ADMINISTRATOR
}

function unescaped(key: string): string {
  try {
    return decodeURIComponent(key)
  } catch {
    return key
  }
}

/** Whom the `Impersonate-` headers name, if there are any. */
function impersonationIn({ headersDistinct: headers }: IncomingMessage): Identity | undefined {
  if (!Object.keys(headers).some((header) => header.startsWith('impersonate-'))) return undefined
  // Node reads each byte of a header as one character.
  const valuesOf = (header: string): string[] =>
    (headers[header] ?? []).map((value) => Buffer.from(value, 'latin1').toString())
  const extra: Record<string, readonly string[]> = {}
  for (const header of Object.keys(headers).filter((each) => each.startsWith(EXTRA_PREFIX)))
    setOwn(extra, unescaped(header.slice(EXTRA_PREFIX.length)), valuesOf(header))
  const [[username], [uid], groups] = [
    valuesOf('impersonate-user'),
    valuesOf('impersonate-uid'),
    valuesOf('impersonate-group'),
  ]
  const hasExtra = Object.keys(extra).length > 0
  if (username) return { username, uid, groups, ...(hasExtra && { extra }) }
  if (uid || hasExtra || groups.length > 0)
    throw unclassified('a group, a uid or an extra was requested without impersonating a user')
  return undefined
}

/**
 * Who a request acts as. Throws a `Refusal` if its credentials do not hold, or it may not do what it asks.
 * As on a real server, that is decided before anyone looks whether the path exists or the body can be read.
 */
export function identityOf(call: Arrival): Identity {
  const { request, server } = call
  const sender = senderOf(call)
  const asked = impersonationIn(request)
  for (const access of asked ? impersonationAccesses(asked) : []) server.authorize(sender, access)
  const identity = asked ? impersonated(asked) : sender
  if (identity !== ADMINISTRATOR) server.authorize(identity, accessAt(request.method ?? '', call))
  return identity
}

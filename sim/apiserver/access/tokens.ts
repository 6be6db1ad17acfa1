import * as E from 'fp-ts/lib/Either.js'
import { parseJson, stringifyJson } from '../../../core/objects/json/json-text.js'
import { type KubeObject, NAMESPACE } from '../../../core/objects/object.js'
import { decodeBase64, encodeBase64 } from '../../../core/objects/text/base64.js'
import { sha256 } from '../../../core/objects/text/sha256.js'
import { quote, quoteEach } from '../contract/field-error.js'
import { type Identity, accountIdentity } from '../contract/identity.js'
import type { RuleContext } from '../contract/kind-rules.js'
import { aggregated, unauthorized } from '../contract/refusal.js'
import { randomUid } from '../storage/generated-values.js'

interface Named {
  readonly name: string
  readonly uid?: string
}

/** What a token dies with, besides its account. A pod's node is only named. */
export type BoundObjects = Readonly<Partial<Record<'node' | 'pod' | 'secret', Named>>>

interface Claims {
  readonly aud: readonly string[]
  readonly exp: number
  readonly iat: number
  readonly iss: string
  readonly jti: string
  readonly 'kubernetes.io': BoundObjects & { readonly namespace: string; readonly serviceaccount: Named }
  readonly nbf: number
  readonly sub: string
}

interface Holder {
  readonly identity: Identity
  /** Those of the wanted audiences that the token is for. */
  readonly audiences: readonly string[]
}

const DEFAULT_ISSUER = 'https://kubernetes.default.svc'
/** A token outlasts its expiry, and the deletion time of its objects, by this much. */
const LEEWAY_MS = 60_000
const INVALID = 'invalid bearer token'

const encodePart = (text: string): string =>
  encodeBase64(text).replaceAll('=', '').replaceAll('+', '-').replaceAll('/', '_')

/** Every simulated server's tokens begin alike, which tells them from any other bearer token. */
const HEADER = `${encodePart('{"alg":"RS256","kid":"fleetwright"}')}.`

const issuerOf = ({ access }: RuleContext): string => access.issuer ?? DEFAULT_ISSUER

export const ownAudiences = (context: RuleContext): readonly string[] =>
  context.access.audiences ?? [issuerOf(context)]

/** It ties a token to its cluster and shows any change. It is no secret: anyone may be the administrator. */
function signed(context: RuleContext, payload: string): string {
  const cluster = context.find(NAMESPACE, '', 'kube-system')?.metadata.uid
  return `${HEADER}${payload}.${encodePart(sha256(`${cluster} ${payload}`))}`
}

export function issueToken(
  context: RuleContext,
  { metadata: { namespace = '', name, uid } }: KubeObject,
  audiences: readonly string[],
  lifeSeconds: number,
  bound: BoundObjects,
): string {
  const nowSeconds = Math.floor(context.now() / 1000)
  const claims: Claims = {
    aud: audiences,
    exp: nowSeconds + lifeSeconds,
    iat: nowSeconds,
    iss: issuerOf(context),
    jti: randomUid(context.random),
    'kubernetes.io': { namespace, ...bound, serviceaccount: { name, uid } },
    nbf: nowSeconds,
    sub: accountIdentity({ namespace, name }).username,
  }
  return signed(context, encodePart(stringifyJson(claims)))
}

function claimsIn(context: RuleContext, token: string): Claims | undefined {
  const [, payload = ''] = token.split('.', 2)
  if (signed(context, payload) !== token) return undefined
  return parseJson(decodeBase64(payload.replaceAll('-', '+').replaceAll('_', '/')) ?? '') as Claims
}

/** Why the account, or the object that the token is bound to, no longer stands behind it. */
function lossOf(context: RuleContext, { 'kubernetes.io': claimed }: Claims): string | undefined {
  const { namespace, serviceaccount, secret, pod, node } = claimed
  const isOver = ({ metadata }: KubeObject): boolean =>
    Date.parse(metadata.deletionTimestamp ?? '') < context.now() - LEEWAY_MS
  const account = context.find({ apiVersion: 'v1', kind: 'ServiceAccount' }, namespace, serviceaccount.name)
  if (!account) return `serviceaccounts ${quote(serviceaccount.name)} not found`
  if (account.metadata.uid !== serviceaccount.uid)
    return `service account UID (${account.metadata.uid}) does not match claim (${serviceaccount.uid})`
  if (isOver(account)) return `service account ${namespace}/${serviceaccount.name} has been deleted`

  const [kind, named] = secret ? ['Secret', secret] : pod ? ['Pod', pod] : ['Node', node]
  if (!named) return undefined
  const object = context.find({ apiVersion: 'v1', kind }, kind === 'Node' ? '' : namespace, named.name)
  if (!object || isOver(object)) return 'service account token has been invalidated'
  const what = kind.toLowerCase()
  return object.metadata.uid === named.uid
    ? undefined
    : `${what} UID (${object.metadata.uid}) does not match service account ${what} ref claim (${named.uid})`
}

function identityIn({ jti, 'kubernetes.io': { namespace, serviceaccount, pod, node } }: Claims): Identity {
  const facts = Object.entries({
    'credential-id': `JTI=${jti}`,
    'node-name': node?.name,
    'node-uid': node?.uid,
    'pod-name': pod?.name,
    'pod-uid': pod?.uid,
  }).flatMap(([key, value]) => (value ? [[`authentication.kubernetes.io/${key}`, [value]] as const] : []))
  const { username, groups } = accountIdentity({ namespace, name: serviceaccount.name })
  return { username, uid: serviceaccount.uid, groups, extra: Object.fromEntries(facts) }
}

/** Who holds a token, or why it is not valid for any of the audiences. */
export function holderOf(
  context: RuleContext,
  token: string,
  wanted: readonly string[] = ownAudiences(context),
): E.Either<string, Holder> {
  const known = context.access.staticTokens?.get(token)
  const claims = known ? undefined : claimsIn(context, token)
  const audiences = (claims?.aud ?? ownAudiences(context)).filter((each) => wanted.includes(each))
  if (!claims)
    return known && audiences.length > 0 ? E.right({ identity: known, audiences }) : E.left(INVALID)
  const objection =
    audiences.length === 0
      ? `token audiences ${quoteEach(claims.aud)} is invalid for the target audiences ${quoteEach(wanted)}`
      : context.now() - LEEWAY_MS > claims.exp * 1000
        ? 'service account token has expired'
        : lossOf(context, claims)
  return objection
    ? E.left(aggregated([INVALID, objection]))
    : E.right({ identity: identityIn(claims), audiences })
}

/** Undefined for a token that counts as no identity. Throws a 401 for one that does not hold. */
export function authenticate(context: RuleContext, token: string): Identity | undefined {
  const holder = holderOf(context, token)
  if (E.isRight(holder)) return holder.right.identity
  if (context.access.refusesUnknownTokens || token.startsWith(HEADER)) throw unauthorized()
  return undefined
}

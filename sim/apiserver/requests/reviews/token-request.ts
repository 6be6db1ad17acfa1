import { type Fields, valueAt } from '../../../../core/objects/json/fields.js'
import { type KubeObject, groupOf, versionOf } from '../../../../core/objects/object.js'
import { formatTime } from '../../../../core/objects/text/time.js'
import { type BoundObjects, issueToken, ownAudiences } from '../../access/tokens.js'
import { invalid, quote } from '../../contract/field-error.js'
import type { Draft } from '../../contract/kind-rules.js'
import { badRequest, conflict, invalidObject, notFound } from '../../contract/refusal.js'
import { type Reader, structReader } from '../calls/body.js'
import { type Call, existingObject } from '../calls/call.js'

type ObjectReference = Readonly<Partial<Record<'apiVersion' | 'kind' | 'name' | 'uid', string>>>

interface TokenSpec {
  audiences: readonly string[] | null
  expirationSeconds: number
  readonly boundObjectRef: ObjectReference | null
}

const API_VERSION = 'authentication.k8s.io/v1'
const BINDABLE = ['Pod', 'Secret', 'Node']

export const TOKEN_REQUEST: Reader = {
  ...structReader(API_VERSION, 'TokenRequest', 'io.k8s.api.authentication.v1.TokenRequest'),
  rules: {
    defaults(draft, _, sent) {
      const spec = draft.spec as TokenSpec
      spec.expirationSeconds ??= 3600
      // An empty list has an owner, and an absent one has none.
      if (valueAt(sent, 'spec', 'audiences')) spec.audiences ??= []
    },
  },
}

function checkRequest({ name }: Call, request: Draft, account: KubeObject): void {
  const { name: sentName, uid } = request.metadata
  if (sentName && sentName !== name) {
    const mismatch = invalid('metadata.name', sentName, 'must match the service account name if specified')
    throw invalidObject(request, name, [mismatch])
  }
  if (uid && uid !== account.metadata.uid) {
    const cause = `the UID in the token request (${uid}) does not match the UID of the service account (${account.metadata.uid})`
    throw conflict({ apiVersion: API_VERSION, plural: request.kind }, name, cause)
  }
  const { expirationSeconds: seconds } = request.spec as TokenSpec
  if (seconds >= 600 && seconds <= 2 ** 32) return
  const limit = seconds < 600 ? 'less than 10 minutes' : 'larger than 2^32 seconds'
  throw invalidObject(request, '', [
    invalid('spec.expirationSeconds', seconds, `may not specify a duration ${limit}`),
  ])
}

function boundObjects({ backend: { context }, ...call }: Call, reference: ObjectReference): BoundObjects {
  const { apiVersion = '', kind = '', name = '' } = reference
  if (groupOf(apiVersion) || !BINDABLE.includes(kind)) {
    const type = `${groupOf(apiVersion)}/${versionOf(apiVersion)}, Kind=${kind}`
    throw badRequest(`cannot bind token to object of type ${type}`)
  }
  if (!name) throw badRequest('Name parameter required.')
  const find = (of: string, named: string): KubeObject | undefined =>
    context.find({ apiVersion: 'v1', kind: of }, of === 'Node' ? '' : call.namespace, named)
  const object = find(kind, name)
  if (!object) throw notFound({ apiVersion: 'v1', plural: `${kind.toLowerCase()}s` }, name)
  if (kind === 'Pod' && valueAt(object, 'spec', 'serviceAccountName') !== call.name) {
    throw badRequest(
      `cannot bind token for serviceaccount ${quote(call.name)} to pod running with different serviceaccount name.`,
    )
  }
  const { uid } = object.metadata
  if (reference.uid && reference.uid !== uid) {
    const cause = `the UID in the bound object reference (${reference.uid}) does not match the UID in record. The object might have been deleted and then recreated`
    throw conflict({ apiVersion: 'v1', plural: kind }, name, cause)
  }
  const nodeName = valueAt(object, 'spec', 'nodeName') as string | undefined
  return {
    ...(nodeName && { node: { name: nodeName, uid: find('Node', nodeName)?.metadata.uid } }),
    [kind.toLowerCase()]: { name, uid },
  }
}

/** Answers a TokenRequest for the account that the call names. */
export function requestToken(call: Call, request: Draft): Fields {
  const { context, timestamp } = call.backend
  const account = existingObject(call)
  checkRequest(call, request, account)
  const spec = request.spec as TokenSpec
  const { expirationSeconds: seconds, boundObjectRef } = spec
  const audiences = spec.audiences?.length ? spec.audiences : ownAudiences(context)
  const bound = boundObjectRef ? boundObjects(call, boundObjectRef) : {}
  return {
    ...request,
    metadata: {
      ...request.metadata,
      name: call.name,
      uid: account.metadata.uid,
      creationTimestamp: timestamp(),
    },
    spec: { ...spec, audiences },
    status: {
      token: issueToken(context, account, audiences, seconds, bound),
      expirationTimestamp: formatTime(context.now() + seconds * 1000),
    },
  }
}

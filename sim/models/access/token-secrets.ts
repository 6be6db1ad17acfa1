import { Secret, ServiceAccount } from '../../../core/kinds/index.js'
import { own, valueAt } from '../../../core/objects/json/fields.js'
import { type KubeObject, refOf } from '../../../core/objects/object.js'
import { encodeBase64 } from '../../../core/objects/text/base64.js'
import { get, patch } from '../../../core/programs/client.js'
import type { Controller } from '../../../core/programs/controller.js'
import { type Program, follow } from '../../../core/programs/program.js'
import { retryingRaces } from '../pods/writes.js'

const TYPE = 'kubernetes.io/service-account-token'
const ACCOUNT_NAME = 'kubernetes.io/service-account.name'
const ACCOUNT_UID = 'kubernetes.io/service-account.uid'
/** The most that a server grants: 136 years. */
const LIFE_SECONDS = 2 ** 32

const awaitsToken = (secret: KubeObject): boolean => secret.type === TYPE && !valueAt(secret, 'data', 'token')

function* fill(secret: Secret): Program<void> {
  const { namespace = '', name, uid, annotations, resourceVersion } = secret.metadata
  const reference = { ...ServiceAccount, namespace, name: own(annotations, ACCOUNT_NAME) ?? '' }
  yield* follow(refOf(reference))
  const accountUid = (yield* get(reference))?.metadata.uid
  if (!accountUid || accountUid !== (own(annotations, ACCOUNT_UID) ?? accountUid)) return
  const spec = { expirationSeconds: LIFE_SECONDS, boundObjectRef: { kind: 'Secret', name, uid } }
  const answer: unknown = yield {
    type: 'request',
    request: { verb: 'create', ...refOf(reference), subresource: 'token', body: { spec } },
  }
  const token = String(valueAt(answer, 'status', 'token'))
  yield* patch(secret, {
    metadata: { resourceVersion, annotations: { [ACCOUNT_UID]: accountUid } },
    data: { namespace: encodeBase64(namespace), token: encodeBase64(token) },
  })
}

/** Puts a token into each Secret that asks for one of a ServiceAccount. */
export const tokenController: Controller = {
  name: 'serviceaccount-token-controller',
  watches: [{ ...Secret, targets: (secret) => (awaitsToken(secret) ? [refOf(secret)] : []) }],
  *reconcile(target) {
    const secret = yield* get({ ...target, ...Secret })
    if (secret && awaitsToken(secret)) yield* retryingRaces(fill(secret))
  },
}

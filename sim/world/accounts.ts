import { valueAt } from '../../core/objects/json/fields.js'
import { describeRequest } from '../../core/programs/request-error.js'
import { type ApiRequest, type ApiResponse, succeeded, type WatchEvent } from '../../core/programs/wire.js'
import type { Transport } from '../../core/runtime/io/transport.js'
import { IDENTITY_READ } from '../../core/runtime/requests/identity.js'
import { type Account, type Identity, accountIdentity } from '../apiserver/contract/identity.js'
import type { Backend } from './backend.js'
import type { Play } from './stage.js'

/** With an account, the Lease is named like that instead, as in the manifests that install controllers. */
export const DEFAULT_LEASE = 'kube-system/fleetwright'

/** Reads `namespace/name`. */
export function accountOf(written: string): Account {
  const [namespace = '', name = ''] = written.split('/')
  return { namespace, name }
}

interface Denial {
  readonly cluster: string
  /** The server's own words. */
  readonly message: string
  /** What to ask in order to learn whether it still holds. Without it, it holds until the request succeeds. */
  readonly question?: Readonly<
    Record<'verb' | 'group' | 'resource' | 'subresource' | 'namespace' | 'name', string>
  >
}

type Answer = (response: ApiResponse) => void
type Deliver = (event: WatchEvent) => void

const MAX_DENIALS = 200
const MAX_SHOWN = 10

/** A real server gives no more than a sentence about what it refused. */
const UNAUTHORIZED =
  /forbidden: User "[^"]*" cannot (\w+) resource "([^"/]*)\/?([^"]*)" in API group "([^"]*)" (?:in the namespace "([^"]*)"|at the cluster scope)/
const OVERREACHING =
  /forbidden: (?:user "[^"]*" \(groups=\[[^\]]*\]\) is attempting to grant|must have cluster-admin|user not permitted to)/

/** The ServiceAccounts as which the listed controllers act, and the rights that clusters have refused them. */
export class Accounts {
  private readonly identities = new Map<string, Identity>()
  private readonly denials = new Map<string, Denial>()

  /** Gives the controllers' identity in the cluster, unless they are its administrator. */
  assign(cluster: string, account: string | undefined): Identity | undefined {
    if (account === undefined) this.identities.delete(cluster)
    else this.identities.set(cluster, accountIdentity(accountOf(account)))
    return this.identities.get(cluster)
  }

  /** The controllers' transport, with an ear for refusals. */
  observed(transport: Transport): Transport {
    return {
      send: (cluster, request, answer) =>
        transport.send(
          cluster,
          request,
          // The runtime does without a cluster's identity, and warns of it.
          this.identities.has(cluster) && request !== IDENTITY_READ
            ? this.noting(cluster, request, answer)
            : answer,
        ),
      watch: (cluster, request, deliver) =>
        transport.watch(
          cluster,
          request,
          this.identities.has(cluster) ? this.notingEnd(cluster, deliver) : deliver,
        ),
      watchKinds: (cluster, announce) => transport.watchKinds(cluster, announce),
    }
  }

  private noting(cluster: string, request: ApiRequest, answer: Answer): Answer {
    return (response) => {
      this.note(cluster, request, response)
      answer(response)
    }
  }

  private notingEnd(cluster: string, deliver: Deliver): Deliver {
    return (event) => {
      if (event.type === 'END') this.note(cluster, undefined, event.response)
      deliver(event)
    }
  }

  /** `request` is absent for a watch. */
  private note(cluster: string, request: ApiRequest | undefined, response: ApiResponse): void {
    if (!this.identities.has(cluster)) return
    const keyOfRequest = (): string => `${cluster} ${request && describeRequest(request)}`
    if (succeeded(response) && this.denials.size > 0) this.denials.delete(keyOfRequest())
    if (response.status !== 403) return
    const message = String(valueAt(response.body, 'message'))
    const [, verb, resource = '', subresource = '', group = '', namespace = ''] =
      UNAUTHORIZED.exec(message) ?? []
    const name = String(valueAt(response.body, 'details', 'name') ?? '')
    const question = verb ? { verb, group, resource, subresource, namespace, name } : undefined
    if (!question && !OVERREACHING.test(message)) return
    const key = question ? `${cluster} ${Object.values(question).join(' ')}` : keyOfRequest()
    this.denials.delete(key)
    this.denials.set(key, { cluster, message, question })
    // What is still refused is asked for again, and so stays among the latest.
    const [oldest] = this.denials.keys()
    if (oldest !== undefined && this.denials.size > MAX_DENIALS) this.denials.delete(oldest)
  }

  /** A line for each that has not been granted since. Objects of one resource and namespace share a line. */
  *missingRights(backend: Backend): Play<readonly string[]> {
    const lines = new Map<string, string>()
    for (const [key, { cluster, message, question }] of [...this.denials]) {
      const topic = question ? `${cluster} ${Object.values({ ...question, name: '' }).join(' ')}` : key
      const identity = this.identities.get(cluster)
      if (!identity || lines.has(topic) || lines.size >= MAX_SHOWN) continue
      const spec = { user: identity.username, groups: identity.groups, resourceAttributes: question }
      if (question && (yield* isAllowed(backend, cluster, spec))) continue
      lines.set(topic, `in cluster ${cluster}: ${message.replaceAll('\n', ' ')}`)
    }
    return [...lines.values()]
  }
}

function* isAllowed(backend: Backend, cluster: string, spec: object): Play<boolean> {
  const review = { apiVersion: 'authorization.k8s.io/v1', kind: 'SubjectAccessReview' }
  let answer: ApiResponse | undefined
  backend.ask(cluster, { verb: 'create', ...review, body: { ...review, spec } }, (given) => (answer = given))
  while (!answer) yield { until: () => answer !== undefined, deadlineMs: Infinity }
  return valueAt(answer.body, 'status', 'allowed') === true
}

import { vi } from 'vitest'
import {
  annotating,
  configurations,
  convertWidgets,
  rule,
  webhook,
  widgetDefinition,
} from '../../adapters/server/webhook-server.js'

export const DEFINITIONS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions'

/** What the present test has its webhooks answer, by name. The others allow. */
export const script = { answers: {} }

export function respond(name, request, response) {
  const answer = script.answers[name]
  if (answer) return typeof answer === 'function' ? answer(request, response) : answer
  return name === 'convert' ? convertWidgets(request) : { allowed: true }
}

export const marking = (key) => (request) => annotating(request, key, 'seen')

/** An object meets the webhooks that its `hooks` label names. */
export const meta = (name, hooks, more = {}) => ({ metadata: { name, labels: { hooks }, ...more } })

const ALL = [rule(['*/*'])]
const WATCHED = { namespaceSelector: { matchLabels: { watched: 'yes' } } }

function configurationsFor({ webhooks, strangers }) {
  const hook = (name, label, rules = ALL, more = {}) =>
    webhook(name, webhooks.clientConfig(name), rules, {
      ...(label && { objectSelector: { matchLabels: { hooks: label } } }),
      ...more,
    })
  const elsewhere = (change) => ({ clientConfig: { ...webhooks.clientConfig('mutate-x'), ...change } })
  const ifNeeded = { reinvocationPolicy: 'IfNeeded' }
  const conditions = (...expressions) => ({
    matchConditions: expressions.map((expression, index) => ({ name: `c${index}`, expression })),
  })
  const autoscalers = [rule(['horizontalpodautoscalers'], ['*'], ['autoscaling'], ['v2'])]
  const widgets = [rule(['widgets', 'widgets/status'], ['*'], ['example.com'], ['v2'])]
  const Mutating = {
    'order-b': [hook('mutate-3', 'order', ALL, ifNeeded)],
    'order-a': [hook('mutate-1', 'order', ALL, ifNeeded), hook('mutate-2', 'order')],
    others: [
      hook(
        'mutate-watched',
        undefined,
        [rule(['pods/*', 'deployments/*', 'namespaces/*', 'serviceaccounts/token'])],
        WATCHED,
      ),
      hook('mutate-ignored', 'ignored', ALL, { failurePolicy: 'Ignore', timeoutSeconds: 1 }),
      hook('mutate-slow', 'slow', ALL, { timeoutSeconds: 1 }),
      hook('mutate-old', 'old', ALL, { admissionReviewVersions: ['v9', 'v1beta1', 'v1'] }),
      hook('mutate-untrusted', 'untrusted', ALL, elsewhere({ caBundle: btoa(strangers.cert) })),
      hook('mutate-equivalent', 'versions', [...autoscalers, ...widgets, rule(['events'], ['*'], [''])]),
      hook('mutate-exact', 'versions', [...autoscalers, ...widgets], { matchPolicy: 'Exact' }),
      hook('mutate', 'plain'),
    ],
  }
  const Validating = {
    others: [
      hook(
        'validate-watched',
        undefined,
        [rule(['pods/*', 'deployments/*', 'namespaces/*', 'serviceaccounts/token'])],
        WATCHED,
      ),
      hook('validate-cluster', 'rules', [{ ...rule(['*']), scope: 'Cluster' }]),
      hook('validate-namespaced', 'rules', [{ ...rule(['*'], ['CREATE', 'DELETE']), scope: 'Namespaced' }]),
      hook('validate-status', 'rules', [rule(['*/status'])]),
      hook('validate-apps', 'rules', [rule(['*'], ['*'], ['apps'])]),
      hook('validate-equivalent', 'versions', [...autoscalers, ...widgets]),
      hook(
        'validate-if',
        'conditions',
        ALL,
        conditions(
          "request.operation == 'CREATE'",
          "object.data.a == 'yes'",
          "request.namespace == 'default' && 'system:masters' in request.userInfo.groups && !request.dryRun",
        ),
      ),
      hook('validate-lenient', 'conditions', ALL, {
        ...conditions("oldObject.data.b == 'yes'"),
        failurePolicy: 'Ignore',
      }),
      hook('validate', 'plain'),
    ],
  }
  return { Mutating, Validating }
}

/** Installs everything as envtest does, and waits until the last webhook of each kind is called. */
export async function install(both, { client }) {
  const post = (path, body) => client.request('POST', path, { body })
  const statuses = [(await post(DEFINITIONS, widgetDefinition(both.webhooks.clientConfig('convert')))).status]
  for (const [type, byName] of Object.entries(configurationsFor(both)))
    for (const [name, webhooks] of Object.entries(byName))
      statuses.push((await post(configurations(type), { metadata: { name }, webhooks })).status)
  if (statuses.some((status) => status !== 201)) throw new Error(`cannot install the webhooks: ${statuses}`)
  const isReady = async () => {
    both.webhooks.calls.length = 0
    const probe = { apiVersion: 'example.com/v1', kind: 'Widget', ...meta('probe', 'plain') }
    await post('/apis/example.com/v1/namespaces/default/widgets?dryRun=All', probe)
    return both.webhooks.calls.length === 2
  }
  await vi.waitUntil(isReady, { timeout: 60_000 })
}

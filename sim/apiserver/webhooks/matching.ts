import { type KubeObject, groupOf, versionOf } from '../../../core/objects/object.js'
import { endpointOf } from '../contract/endpoint.js'
import type { KindDefinition } from '../contract/kind-rules.js'
import { notFound } from '../contract/refusal.js'
import type { Rule, Webhook } from '../contract/webhooks.js'
import { selects } from '../kinds/generic/label-selector.js'
import { onceEach } from '../schema/once-each.js'
import type { AdmissionRequest, CalledWebhook } from './admission-request.js'

const REGISTRATION = 'admissionregistration.k8s.io'
const NAMESPACE = { apiVersion: 'v1', kind: 'Namespace', plural: 'namespaces' }

const calledIn = onceEach(({ kind, metadata, webhooks = [] }: KubeObject): readonly CalledWebhook[] =>
  (webhooks as readonly Webhook[]).flatMap((webhook, index) => {
    const endpoint = endpointOf(webhook.clientConfig)
    return endpoint ? [{ ...webhook, endpoint, id: `${kind}/${metadata.name}/${index}` }] : []
  }),
)

/** By the name of their configuration, and then as listed. None judges a configuration, lest it lock itself in. */
export function webhooksFor(
  { context, definition }: Pick<AdmissionRequest, 'context' | 'definition'>,
  type: 'Mutating' | 'Validating',
): readonly CalledWebhook[] {
  if (!context.runs(`${type}AdmissionWebhook`) || groupOf(definition.served.apiVersion) === REGISTRATION)
    return []
  return context
    .findAll({ apiVersion: `${REGISTRATION}/v1`, kind: `${type}WebhookConfiguration` })
    .flatMap(calledIn)
}

const covers = (listed: readonly string[] | undefined, value: string): boolean =>
  !!listed?.some((each) => each === '*' || each === value)

function matchesRule(
  rule: Rule,
  { operation, subresource }: AdmissionRequest,
  { served }: KindDefinition,
): boolean {
  const namesResource = (written: string): boolean => {
    const [resource = '', ...rest] = written.split('/')
    return covers([resource], served.plural) && covers([rest.join('/')], subresource)
  }
  return (
    covers([rule.scope ?? '*'], served.namespaced ? 'Namespaced' : 'Cluster') &&
    covers(rule.operations, operation) &&
    covers(rule.apiGroups, groupOf(served.apiVersion)) &&
    covers(rule.apiVersions, versionOf(served.apiVersion)) &&
    !!rule.resources?.some(namesResource)
  )
}

function matchedVersion(
  { rules = [], matchPolicy }: Webhook,
  request: AdmissionRequest,
): KindDefinition | undefined {
  if (rules.some((rule) => matchesRule(rule, request, request.definition))) return request.definition
  if (matchPolicy !== 'Equivalent') return undefined
  const others = request.equivalents()
  return rules.flatMap((rule) => others.filter((other) => matchesRule(rule, request, other)))[0]
}

function matchesNamespace(
  { namespaceSelector }: Webhook,
  request: AdmissionRequest,
  object?: KubeObject,
): boolean {
  const { definition, namespace, subresource, context } = request
  const isNamespace = definition.storage === NAMESPACE.plural
  if ((!namespace && !isNamespace) || Object.keys(namespaceSelector).length === 0) return true
  const home = isNamespace && object && !subresource ? object : context.find(NAMESPACE, '', namespace)
  if (!home) throw notFound(NAMESPACE, namespace)
  return selects(namespaceSelector, home.metadata.labels) === true
}

/** The version in which a webhook asks to see a request, if its rules and selectors take it in. */
export function versionFor(
  webhook: Webhook,
  request: AdmissionRequest,
  object: KubeObject | undefined,
): KindDefinition | undefined {
  const isSelected = [object, request.old].some(
    (each) => each && selects(webhook.objectSelector, each.metadata.labels),
  )
  const version = isSelected ? matchedVersion(webhook, request) : undefined
  return version && matchesNamespace(webhook, request, object) ? version : undefined
}

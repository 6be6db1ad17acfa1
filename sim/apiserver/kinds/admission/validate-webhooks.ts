import { type ClientConfig, REVIEW_VERSIONS, type Rule, type Webhook } from '../../contract/webhooks.js'
import { tooMany } from '../../contract/field-error.js'
import { dnsSubdomainObjections, qualifiedNameObjections } from '../../validation/names.js'
import type { Findings } from '../generic/findings.js'
import { checkSelector } from '../generic/label-selector.js'
import { compileCondition } from './compile-condition.js'

const OPERATIONS = ['*', 'CONNECT', 'CREATE', 'DELETE', 'UPDATE']
const URL_FORM = '; desired format: https://host[/path]'
const MAX_CONDITIONS = 64
/** As Go splits a URL, which unlike `URL` repairs nothing. */
const URL_PARTS = /^(?:([a-z][\w+.-]*):)?(?:\/\/(?:([^/?#]*)@)?([^/?#]*))?[^?#]*(?:\?([^#]*))?(?:#(.*))?$/is

function checkName(found: Findings, path: string, name: string): void {
  if (!name) return found.required(path)
  const objections = dnsSubdomainObjections(name)
  if (objections.length > 0) found.invalid(path, name, objections.join(','))
  else if (name.split('.').length < 3)
    found.invalid(path, name, 'should be a domain with at least three segments separated by dots')
}

function checkWildcard(
  found: Findings,
  path: string,
  values: readonly string[] | undefined,
  what: string,
): void {
  if (!values) found.required(path)
  else if (values.length > 1 && values.includes('*'))
    found.invalid(path, values, `if '*' is present, must not specify other ${what}`)
}

function checkRule(
  found: Findings,
  path: string,
  { operations, apiGroups, apiVersions, resources, scope }: Rule,
): void {
  checkWildcard(found, `${path}.operations`, operations, 'operations')
  operations?.forEach((each, index) => found.oneOf(`${path}.operations[${index}]`, each, OPERATIONS))
  checkWildcard(found, `${path}.apiGroups`, apiGroups, 'API groups')
  checkWildcard(found, `${path}.apiVersions`, apiVersions, 'API versions')
  if (!resources) found.required(`${path}.resources`)
  else if (resources.length > 1 && resources.includes('*/*'))
    found.invalid(`${path}.resources`, resources, "if '*/*' is present, must not specify other resources")
  found.oneOf(`${path}.scope`, scope, ['*', 'Cluster', 'Namespaced'])
}

function checkClientConfig(found: Findings, path: string, { url, service }: ClientConfig): void {
  if ((url === undefined) === !service)
    return found.required(path, 'exactly one of url or service is required')
  if (service && !service.name) found.required(`${path}.service.name`)
  if (service && !service.namespace) found.required(`${path}.service.namespace`)
  if (url === undefined) return
  const [, scheme = '', user, host = '', query, fragment] = URL_PARTS.exec(url) ?? []
  const refuse = (value: string, detail: string): void => found.invalid(`${path}.url`, value, detail)
  if (scheme.toLowerCase() !== 'https') refuse(scheme, `'https' is the only allowed URL scheme${URL_FORM}`)
  if (!host) refuse(host, `host must be specified${URL_FORM}`)
  if (user !== undefined) refuse(user, 'user information is not permitted in the URL')
  if (fragment) refuse(fragment, 'fragments are not permitted in the URL')
  if (query) refuse(query, 'query parameters are not permitted in the URL')
}

function checkConditions(found: Findings, path: string, conditions: Webhook['matchConditions'] = []): void {
  if (conditions.length > MAX_CONDITIONS) found.add(tooMany(path, conditions.length, MAX_CONDITIONS))
  const names = new Set<string>()
  conditions.forEach(({ name, expression }, index) => {
    const [field, source] = [`${path}[${index}].expression`, expression.trim()]
    const compiled = source ? compileCondition(source) : undefined
    if (!compiled) found.required(field)
    else if (compiled.kind === 'refused') found.invalid(field, source, compiled.message)
    found.requiredFormat(`${path}[${index}].name`, name, qualifiedNameObjections)
    if (name) found.unique(`${path}[${index}].name`, name, names)
  })
}

function checkWebhook(found: Findings, path: string, webhook: Webhook): void {
  const { sideEffects, admissionReviewVersions: versions } = webhook
  checkName(found, `${path}.name`, webhook.name)
  webhook.rules?.forEach((rule, index) => checkRule(found, `${path}.rules[${index}]`, rule))
  found.oneOf(`${path}.failurePolicy`, webhook.failurePolicy, ['Fail', 'Ignore'])
  found.oneOf(`${path}.matchPolicy`, webhook.matchPolicy, ['Equivalent', 'Exact'])
  if (sideEffects == null) found.required(`${path}.sideEffects`, 'must specify one of None, NoneOnDryRun')
  else found.oneOf(`${path}.sideEffects`, sideEffects, ['None', 'NoneOnDryRun'])
  const limits = 'the timeout value must be between 1 and 30 seconds'
  found.between(`${path}.timeoutSeconds`, webhook.timeoutSeconds, 1, 30, limits)
  checkSelector(found, `${path}.namespaceSelector`, webhook.namespaceSelector)
  checkSelector(found, `${path}.objectSelector`, webhook.objectSelector)
  found.oneOf(`${path}.reinvocationPolicy`, webhook.reinvocationPolicy, ['IfNeeded', 'Never'])
  checkClientConfig(found, `${path}.clientConfig`, webhook.clientConfig)
  checkConditions(found, `${path}.matchConditions`, webhook.matchConditions)
  const known = REVIEW_VERSIONS.join(', ')
  if (!versions?.length) found.required(`${path}.admissionReviewVersions`, `must specify one of ${known}`)
  else if (!versions.some((version) => REVIEW_VERSIONS.includes(version)))
    found.invalid(`${path}.admissionReviewVersions`, versions, `must include at least one of ${known}`)
}

export function checkWebhooks(found: Findings, webhooks: readonly Webhook[]): void {
  const names = new Set<string>()
  webhooks.forEach((webhook, index) => {
    checkWebhook(found, `webhooks[${index}]`, webhook)
    if (webhook.name) found.unique(`webhooks[${index}].name`, webhook.name, names)
  })
}

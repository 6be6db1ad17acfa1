import * as E from 'fp-ts/lib/Either.js'
import type { Fields } from '../../../../core/objects/json/fields.js'
import { parseLabelSelector } from '../../../../core/objects/selectors.js'
import { decide, grantsTo, missingRoles } from '../../access/authorizer.js'
import { EVERYTHING } from '../../access/policy-rules.js'
import { Verbatim } from '../../contract/field-error.js'
import type { Identity, ResourceAccess } from '../../contract/identity.js'
import type { Draft } from '../../contract/kind-rules.js'
import { badRequest, invalidObject } from '../../contract/refusal.js'
import { Findings } from '../../kinds/generic/findings.js'
import { type Expression, checkExpression } from '../../kinds/generic/label-selector.js'
import { labelValueObjections } from '../../validation/names.js'
import type { Call } from '../calls/call.js'
import { parseFieldSelector } from '../calls/field-selector.js'

const SELECTORS = ['fieldSelector', 'labelSelector'] as const
const OPERATORS = ['In', 'NotIn', 'Exists', 'DoesNotExist']
type SelectorKey = (typeof SELECTORS)[number]

interface Selector {
  readonly rawSelector?: string
  readonly requirements?: readonly Expression[]
}

interface ReviewSpec extends Partial<Omit<Identity, 'username'>> {
  readonly user?: string
  readonly resourceAttributes?: Partial<ResourceAccess & Record<SelectorKey, Selector>>
  readonly nonResourceAttributes?: { readonly path?: string; readonly verb?: string }
}

const shownPath = ({ path = '', verb = '' }: NonNullable<ReviewSpec['nonResourceAttributes']>): Verbatim =>
  new Verbatim({ Path: path, Verb: verb })

function checkRequirement(found: Findings, path: string, requirement: Expression, key: SelectorKey): void {
  const ofLabel = new Findings()
  checkExpression(ofLabel, path, requirement, false)
  // An unknown operator is let through, since a later version may have it.
  const skipped = [`${path}.operator`, ...(key === 'fieldSelector' ? [`${path}.key`] : [])]
  if (key === 'fieldSelector' && !requirement.key) found.required(`${path}.key`, 'must be specified')
  found.add(ofLabel.errors.filter(({ field }) => !skipped.includes(field)))
  if (key === 'labelSelector') found.formatEach(`${path}.values`, requirement.values, labelValueObjections)
}

function checkSelector(found: Findings, key: SelectorKey, { rawSelector, requirements }: Selector): void {
  const path = `spec.resourceAttributes.${key}`
  if (rawSelector && requirements)
    found.invalid(`${path}.rawSelector`, rawSelector, 'may not specified at the same time as requirements')
  if (!rawSelector && !requirements)
    found.required(
      `${path}.requirements`,
      `when ${path} is specified, requirements or rawSelector is required`,
    )
  requirements?.forEach((each, index) => checkRequirement(found, `${path}.requirements[${index}]`, each, key))
}

function checkReview({ namespace }: Call, review: Draft, isOwn: boolean): void {
  const found = new Findings()
  const { resourceAttributes: objects, nonResourceAttributes: path, user, groups } = review.spec as ReviewSpec
  if (objects && path) {
    const cause = 'cannot be specified in combination with resourceAttributes'
    found.invalid('spec.nonResourceAttributes', shownPath(path), cause)
  }
  if (!objects && !path) {
    const cause = 'exactly one of nonResourceAttributes or resourceAttributes must be specified'
    found.invalid('spec.resourceAttributes', null, cause)
  }
  if (!isOwn && !user && !groups)
    found.invalid('spec.user', '', 'at least one of user or group must be specified')
  for (const key of SELECTORS) if (objects?.[key]) checkSelector(found, key, objects[key])
  if (Object.keys(review.metadata).some((key) => key !== 'managedFields' && key !== 'namespace')) {
    const cause = namespace ? 'must be empty except for namespace' : 'must be empty'
    found.invalid('metadata', new Verbatim(review.metadata), cause)
  }
  if (namespace && objects && objects.namespace !== namespace)
    found.invalid(
      'spec.resourceAttributes.namespace',
      objects.namespace ?? '',
      'must match metadata.namespace',
    )
  if (namespace && path)
    found.invalid('spec.nonResourceAttributes', shownPath(path), 'disallowed on this kind of request')
  if (found.errors.length > 0)
    throw invalidObject({ apiVersion: review.apiVersion, kind: '' }, '', found.errors)
}

/** RBAC reads no selector of a review, but the answer says what could not be understood of one. */
function complaintsAbout(key: SelectorKey, { rawSelector, requirements = [] }: Selector = {}): string[] {
  const parse: (text: string) => E.Either<unknown, unknown> =
    key === 'fieldSelector' ? parseFieldSelector : parseLabelSelector
  const isUnderstood = ({ operator, values }: Expression): boolean =>
    key === 'fieldSelector'
      ? values?.length === 1 && OPERATORS.includes(operator)
      : OPERATORS.includes(operator)
  const understood = requirements.filter(isUnderstood).length
  if (rawSelector ? E.isRight(parse(rawSelector)) : understood === requirements.length) return []
  return [`spec.resourceAttributes.${key} ${understood > 0 ? 'partially ' : ''}ignored due to parse error`]
}

/** Answers a SubjectAccessReview, a local one, or one about its own sender. */
export function reviewAccess(call: Call, review: Draft): Fields {
  const isOwn = review.kind === 'SelfSubjectAccessReview'
  checkReview(call, review, isOwn)
  const {
    resourceAttributes: objects,
    nonResourceAttributes,
    user = '',
    groups = [],
  } = review.spec as ReviewSpec
  const access = { verb: '', ...(objects ?? { path: '', ...nonResourceAttributes }) }
  const decision = decide(call.backend.context, isOwn ? call.identity : { username: user, groups }, access)
  const evaluationError = SELECTORS.flatMap((key) => complaintsAbout(key, objects?.[key])).join('; ')
  return { ...review, status: { ...decision, ...(evaluationError && { evaluationError }) } }
}

/** Lists what the sender may do in a namespace. */
export function reviewRules({ backend: { context }, identity }: Call, review: Draft): Fields {
  const { namespace } = review.spec as { readonly namespace?: string }
  if (!namespace) throw badRequest('no namespace on request')
  const grants = grantsTo(context, identity, namespace)
  const bound = grants.flatMap((grant) => grant.rules ?? [])
  const rules = context.access.alwaysAllow ? [...bound, ...EVERYTHING] : bound
  const evaluationError = missingRoles(grants)
  const status = {
    resourceRules: rules.filter(({ resources }) => resources),
    nonResourceRules: rules.filter(({ nonResourceURLs }) => nonResourceURLs),
    incomplete: false,
    ...(evaluationError && { evaluationError }),
  }
  return { ...review, metadata: {}, spec: {}, status }
}

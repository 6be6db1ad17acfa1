import * as E from 'fp-ts/lib/Either.js'
import { renderError } from '../../../core/objects/errors/render.js'
import { type Decoded, integer, nonEmptyText, struct } from '../../../core/objects/codecs.js'
import { valueAt } from '../../../core/objects/json/fields.js'
import { describeRef, type KubeObject, refOf } from '../../../core/objects/object.js'
import type { Play } from '../../world/stage.js'
import { mismatches } from '../results/match.js'
import type { Difference } from '../results/result.js'
import { hideSecrets, hideValues, isSecretPath, isUnwrappedSecretPath } from '../results/secrets.js'
import { namedObject } from '../../../core/documents/manifests.js'
import { asList, type OneOrMany, oneOrMany, reference } from '../format/values.js'
import { eventually } from './eventually.js'
import { type Lookup, readCollection, readObject } from './reads.js'
import { selector, selectorText } from './selector.js'
import { type Setback, type StepContext, summarizeObjects, type Verb } from './verb.js'

const SHOWN_OBJECTS = 8

const shortList = (items: readonly string[], separator: string): string =>
  [...items.slice(0, SHOWN_OBJECTS), ...(items.length > SHOWN_OBJECTS ? ['...'] : [])].join(separator)

function heldBy({ metadata: { deletionTimestamp, finalizers = [] } }: KubeObject): string {
  return deletionTimestamp && finalizers.length > 0 ? `, held by ${finalizers.join(', ')}` : ''
}

const asksForTerminating = ({ metadata, status }: KubeObject): boolean =>
  (metadata.deletionTimestamp ?? metadata.deletionGracePeriodSeconds) != null ||
  valueAt(status, 'phase') === 'Terminating'

/** `eventually`, with a note of the objects that were being deleted when the check took them for live ones. */
function* eventuallyRelyingOn(
  context: StepContext,
  check: (relyOn: (object: KubeObject) => void) => Play<Setback | undefined>,
): Play<Setback | undefined> {
  let terminating: KubeObject[] = []
  const setback = yield* eventually(context, () => {
    terminating = []
    return check((object) => void (object.metadata.deletionTimestamp && terminating.push(object)))
  })
  if (setback || terminating.length === 0) return setback
  const facts = terminating.map(
    (each) => `${describeRef(each)} in ${context.cluster} is terminating${heldBy(each)}`,
  )
  context.keepNote?.(context.journal.scrubber.scrub(shortList(facts, '; ')))
  return undefined
}

function* judgeEach(
  context: StepContext,
  objects: readonly KubeObject[],
  judge: (lookup: Lookup, given: KubeObject) => Setback | undefined,
): Play<Setback | undefined> {
  const setbacks: Setback[] = []
  for (const given of objects) {
    const found = yield* readObject(context, refOf(given))
    const setback = E.isLeft(found) ? { message: renderError(found.left) } : judge(found.right, given)
    const subject = { cluster: context.cluster, kind: given.kind, name: given.metadata.name }
    if (setback) setbacks.push({ ...setback, subject })
  }
  if (setbacks.length === 0) return undefined
  const messages = setbacks.map(({ message }) => message)
  const differences = setbacks.flatMap((setback) => setback.differences ?? [])
  return { subject: setbacks[0]?.subject, message: shortList(messages, '; '), differences }
}

function differencesOf(expected: KubeObject, actual: KubeObject): readonly Difference[] {
  const unaddressed = { ...expected, metadata: { ...expected.metadata, namespace: undefined } }
  return mismatches(unaddressed, actual).map(({ path, ...sides }) => {
    const hide =
      isSecretPath(actual.kind, path) || isUnwrappedSecretPath(actual, path) ? hideValues : hideSecrets
    return {
      object: describeRef(actual),
      path,
      ...('expected' in sides && { expected: hide(sides.expected) }),
      ...('actual' in sides && { actual: hide(sides.actual) }),
    }
  })
}

export const expect: Verb<OneOrMany<KubeObject>, 'within' | 'optional'> = {
  value: oneOrMany(namedObject),
  options: ['within', 'optional'],
  summary: (value) => summarizeObjects(asList(value)),
  play: (value, context) =>
    eventuallyRelyingOn(context, (relyOn) =>
      judgeEach(context, asList(value), ({ ref, object }, expected) => {
        if (!object) return { message: `${describeRef(ref)} does not exist in ${context.cluster}` }
        if (!asksForTerminating(expected)) relyOn(object)
        const differences = differencesOf(expected, object)
        if (differences.length === 0) return undefined
        return { message: `${describeRef(ref)} in ${context.cluster} is not as expected`, differences }
      }),
    ),
}

export const expectAbsent: Verb<OneOrMany<KubeObject>, 'within' | 'optional'> = {
  value: oneOrMany(reference),
  options: ['within', 'optional'],
  summary: (value) => summarizeObjects(asList(value)),
  play: (value, context) =>
    eventually(context, () =>
      judgeEach(context, asList(value), ({ ref, object }) => {
        if (!object) return undefined
        return { message: `${describeRef(ref)} still exists in ${context.cluster}${heldBy(object)}` }
      }),
    ),
}

const counted = struct(
  { apiVersion: nonEmptyText, kind: nonEmptyText, count: integer(0) },
  { labelSelector: selector },
)

function* judgeCount(
  context: StepContext,
  { apiVersion, kind, count, labelSelector }: Decoded<typeof counted>,
  relyOn: (object: KubeObject) => void,
): Play<Setback | undefined> {
  const { cluster, namespace = 'default' } = context
  const collection = { apiVersion, kind, namespace, labelSelector: selectorText(labelSelector) }
  const found = yield* readCollection(context, collection)
  const subject = { cluster, kind }
  if (E.isLeft(found)) return { message: renderError(found.left), subject }
  found.right.forEach(relyOn)
  if (found.right.length === count) return undefined
  const names = found.right.map(({ metadata }) => metadata.name)
  const where = found.right[0] && !found.right[0].metadata.namespace ? '' : ` in namespace ${namespace}`
  const listed = names.length > 0 ? `: ${shortList(names, ', ')}` : ''
  return {
    message: `${cluster} has ${names.length} of kind ${kind}${where}, not ${count}${listed}`,
    differences: [{ object: kind, path: ['count'], expected: count, actual: names.length }],
    subject,
  }
}

export const expectCount: Verb<Decoded<typeof counted>, 'within' | 'optional'> = {
  value: counted,
  options: ['within', 'optional'],
  summary: ({ count, kind, labelSelector }) => `${count} ${kind} ${selectorText(labelSelector) ?? ''}`.trim(),
  play: (value, context) => eventuallyRelyingOn(context, (relyOn) => judgeCount(context, value, relyOn)),
}

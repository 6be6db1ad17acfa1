import { groupKind, groupOf, type KubeObject } from '../../core/objects/object.js'
import { isExpectation, writtenBy } from '../scenario/end-state/twins.js'
import { Journal } from '../scenario/results/journal.js'
import { headingOf, openSession, playStep } from '../scenario/session.js'
import type { Step } from '../scenario/verbs/table.js'
import type { Play, Stage } from '../world/stage.js'

const INSTALLED_KINDS = ['apiextensions.k8s.io/CustomResourceDefinition', '/Namespace', '/ServiceAccount']

const isInstalled = (object: KubeObject): boolean =>
  INSTALLED_KINDS.includes(groupKind(object)) || groupOf(object.apiVersion) === 'rbac.authorization.k8s.io'

/** What is installed before the first step that edits or expects anything. */
export function openingOf(steps: readonly Step[]): Step[] {
  const end = steps.findIndex((step) => isExpectation(step) || 'patch' in step || 'delete' in step)
  return steps.slice(0, end < 0 ? undefined : end).flatMap((step) => {
    const apply = writtenBy(step).filter(isInstalled)
    return apply.length > 0 ? [{ ...step, apply, afterRequests: undefined } as Step] : []
  })
}

/** Most operators cannot start without their CRDs. What is refused here fails when its own step comes. */
export function* install(stage: Stage, steps: readonly Step[]): Play<void> {
  const session = openSession(stage, new Journal(false))
  for (const step of openingOf(steps)) yield* playStep(session, step, headingOf(step, 0))
}

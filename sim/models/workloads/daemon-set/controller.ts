import * as E from 'fp-ts/lib/Either.js'
import { NODE, type Node } from '../../../../core/nodes/node.js'
import { groupBy } from '../../../../core/objects/group-by.js'
import { get, list } from '../../../../core/programs/client.js'
import type { Controller, Target } from '../../../../core/programs/controller.js'
import { owns } from '../../../../core/programs/lifecycle/ownership.js'
import { all, follow, now, type Program, requeue } from '../../../../core/programs/program.js'
import { createPod, deletePod, forgetOwner, oneThenAll, podsOf } from '../../pods/owned-pods.js'
import { countAvailableIn } from '../../pods/broods.js'
import { PodTable } from '../../pods/pod-table.js'
import { oldestFirst } from '../../pods/ownership.js'
import { isFinished, isPodReady, isTerminating, POD, type Pod } from '../../pods/pod.js'
import { expecting, retryingRaces, unlessZero, writeStatus } from '../../pods/writes.js'
import {
  CONTROLLER_REVISION,
  historyOf,
  pruneRevisions,
  REVISION_LABEL,
  revisionNameOf,
} from '../revisions.js'
import {
  DAEMON_SET,
  type DaemonSet,
  targetNodeOf,
  templateFor,
  welcomeOn,
  withDaemonTolerations,
} from './daemon-set.js'
import { nextSteps, type Post } from './steps.js'

const MAX_WRITES_A_PASS = 250

function postsOf(set: DaemonSet, nodes: readonly Node[], pods: readonly Pod[]): readonly Post[] {
  const spec = withDaemonTolerations(set.spec.template.spec)
  const byNode = groupBy(pods.toSorted(oldestFirst), targetNodeOf)
  return nodes.map((node) => {
    const nodeName = node.metadata.name
    return { nodeName, welcome: welcomeOn(node, spec), pods: byNode.get(nodeName) ?? [] }
  })
}

function* advance(set: DaemonSet, hash: string, nodes: readonly Node[]): Program<void> {
  const pods = yield* podsOf(set)
  const steps = nextSteps(set, postsOf(set, nodes, pods), hash, yield* now())
  const names = new Set<string | undefined>(nodes.map(({ metadata }) => metadata.name))
  // Those that were bound to a node that has gone are removed like any other pod there.
  const homeless = pods.filter(
    (pod) => !pod.spec.nodeName && !isTerminating(pod) && !names.has(targetNodeOf(pod)),
  )
  yield* all([...homeless, ...steps.remove].slice(0, MAX_WRITES_A_PASS).map((pod) => deletePod(set, pod)))
  const nodeNames = steps.create.slice(0, MAX_WRITES_A_PASS)
  yield* oneThenAll(nodeNames.map((name) => createPod(set, templateFor(set, hash, name))))
}

function* report(set: DaemonSet, hash: string, posts: readonly Post[], pods: readonly Pod[]): Program<void> {
  const wanted = posts.filter(({ welcome }) => welcome === 'wanted')
  const oldestAt = ({ pods }: Post): Pod | [] =>
    pods.find((pod) => !(isTerminating(pod) && isFinished(pod))) ?? []
  const scheduled = wanted.flatMap(oldestAt)
  const available = yield* countAvailableIn(new PodTable(scheduled), set)
  // A surge goes on when a node's second pod becomes available.
  yield* countAvailableIn(new PodTable(pods), set)
  yield* writeStatus(set, {
    observedGeneration: set.metadata.generation,
    desiredNumberScheduled: wanted.length,
    currentNumberScheduled: scheduled.length,
    numberMisscheduled: posts.flatMap(oldestAt).length - scheduled.length,
    numberReady: scheduled.filter(isPodReady).length,
    updatedNumberScheduled: unlessZero(scheduled.filter((pod) => revisionNameOf(pod) === hash).length),
    numberAvailable: unlessZero(available),
    numberUnavailable: unlessZero(wanted.length - available),
    collisionCount: set.status?.collisionCount,
    conditions: set.status?.conditions,
  })
}

function* reconcile(target: Target): Program<void> {
  const set = yield* get({ ...target, ...DAEMON_SET })
  if (!set || isTerminating(set)) return yield* forgetOwner(target)
  yield* follow(NODE)
  const [history, nodes] = [yield* historyOf(set, REVISION_LABEL), yield* list(NODE)]
  const hash = revisionNameOf(history.latest) ?? ''
  if (E.isLeft(yield* expecting(['Refused'], advance(set, hash, nodes)))) yield* requeue('backoff')
  const pods = yield* podsOf(set)
  yield* report(set, hash, postsOf(set, nodes, pods), pods)
  const used = new Set([hash, ...pods.map(revisionNameOf)])
  // Unlike a StatefulSet's, the limit counts the older revisions that pods still run.
  const limit = (set.spec.revisionHistoryLimit ?? Infinity) - (used.size - 1)
  yield* pruneRevisions(history, (revision) => used.has(revisionNameOf(revision)), limit)
}

/** Keeps one pod of each DaemonSet on each node that it selects and tolerates. */
export const daemonSetController: Controller = {
  name: 'daemon-set-controller',
  watches: [DAEMON_SET, owns(POD, DAEMON_SET), owns(CONTROLLER_REVISION, DAEMON_SET)],
  reconcile: (target) => retryingRaces(reconcile(target)),
}

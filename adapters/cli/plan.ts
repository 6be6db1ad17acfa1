import * as E from 'fp-ts/lib/Either.js'
import { placementController } from '../../core/controllers/placement/controller.js'
import { renderProblem } from '../../core/objects/errors/render.js'
import { type DecodeError, decodeError } from '../../core/objects/codecs.js'
import { valueAt } from '../../core/objects/json/fields.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import { realClock } from '../kubernetes/real-clock.js'
import { RealTransport } from '../kubernetes/real-transport.js'
import { type FleetConfig, loadConfig } from '../operator/config.js'
import { illegalLabelsOf } from '../operator/config-labels.js'
import { accessesOf } from '../operator/connect.js'
import { findDuplicates } from '../operator/duplicates.js'
import { makePlan, type Plan, unknownPlan } from '../plan/plan.js'
import { readManifestsAt } from '../plan/read-manifests.js'
import { rehearse } from '../plan/rehearsal.js'
import type { Access } from '../kubernetes/access/kubeconfig.js'
import { renderPlan } from '../plan/render.js'
import { EXIT, type Io, jsonText } from './terminal/io.js'
import { printWarnings } from './terminal/problems.js'
import { ClusterClient } from '../kubernetes/cluster-client.js'

export interface PlanFlags {
  readonly config: string
  readonly kubeconfig?: string
  readonly json?: boolean
  readonly filename?: readonly string[]
  readonly namespace?: string
  readonly fieldManager?: string
  readonly detailedExitcode?: boolean
}

const DETAILED_EXIT = { changes: 3, conflicts: 4 } as const

function exitStatusOf({ complete, applied = [], placements, members }: Plan, flags: PlanFlags): number {
  if (!complete) return EXIT.failed
  if (!flags.detailedExitcode) return EXIT.passed
  const actions = [...applied, ...members.flatMap(({ changes }) => changes ?? [])].map(({ action }) => action)
  if (placements.some(({ halted }) => halted) || actions.includes('conflict') || actions.includes('blocked'))
    return DETAILED_EXIT.conflicts
  return actions.some((action) => action !== 'none') ? DETAILED_EXIT.changes : EXIT.passed
}

/** As for kubectl, it is that of the context. */
function defaultNamespace(access: Access | undefined, context: string | undefined): string {
  const namespace = valueAt(
    access?.()
      .getContexts()
      .find(({ name }) => name === context),
    'namespace',
  )
  return typeof namespace === 'string' && namespace ? namespace : 'default'
}

function slipIn({ filename, namespace, fieldManager }: PlanFlags): DecodeError | undefined {
  const given = Object.entries({ '--namespace': namespace, '--field-manager': fieldManager })
  const [flag, value] = given.find(([, each]) => each === '' || (each !== undefined && !filename)) ?? []
  return flag
    ? decodeError([{ path: [], message: `${flag} ${value ? 'goes with -f' : 'is empty'}` }])
    : undefined
}

function refuse({ problems }: DecodeError, flags: PlanFlags, io: Io): number {
  for (const problem of problems) io.err(`${escapeLine(renderProblem(problem))}\n`)
  if (flags.json) io.out(jsonText({ complete: false, problems }))
  return EXIT.badInput
}

function objectionTo(config: FleetConfig): DecodeError | undefined {
  if (config.controllers?.includes(placementController.name) ?? true) return undefined
  const message = `a plan shows the work of ${placementController.name}, which is not listed`
  return config.refuse([{ path: ['controllers'], message }])
}

/** `fleetwright plan`. */
export async function plan(flags: PlanFlags, io: Io): Promise<number> {
  const config = loadConfig(flags.config, io.workingFolder)
  if (E.isLeft(config)) return refuse(config.left, flags, io)
  printWarnings(illegalLabelsOf(config.right), io)
  const objection = objectionTo(config.right) ?? slipIn(flags)
  if (objection) return refuse(objection, flags, io)
  const { env, workingFolder } = io
  const manifests = flags.filename ? readManifestsAt(flags.filename, workingFolder) : E.right(undefined)
  if (E.isLeft(manifests)) return refuse(manifests.left, flags, io)
  const accesses = await accessesOf(config.right, { kubeconfig: flags.kubeconfig, env, workingFolder })
  if (E.isLeft(accesses)) return refuse(accesses.left, flags, io)
  const { hub, members, limits, controllers = [] } = config.right
  for (const name of controllers.filter((each) => each !== placementController.name))
    io.err(`note: the plan leaves out the work of ${escapeLine(name)}\n`)

  const transport = new RealTransport()
  const clients = new Map(
    [...accesses.right].map(([name, { access }]) => [name, new ClusterClient(access, limits)]),
  )
  for (const [name, client] of clients) transport.set(name, client)
  try {
    // Beside the plan, so that a silent member costs one time-out.
    const identifying = findDuplicates(config.right, clients)
    const fleet = { hub: hub.name, members, transport, clock: realClock, concurrency: limits.concurrency }
    const hubClient = clients.get(hub.name)
    const rehearsal =
      manifests.right && hubClient
        ? await rehearse((request) => hubClient.request(request), manifests.right, {
            namespace: flags.namespace ?? defaultNamespace(accesses.right.get(hub.name)?.access, hub.context),
            isNamespaceGiven: flags.namespace !== undefined,
            fieldManager: flags.fieldManager,
          })
        : E.right(undefined)
    let result: Plan
    if (E.isRight(rehearsal)) result = await makePlan(fleet, rehearsal.right)
    else if ('unanswered' in rehearsal.left) result = unknownPlan(fleet, rehearsal.left.unanswered)
    else return refuse(decodeError(rehearsal.left.problems), flags, io)
    const { refusal, warnings } = await identifying
    if (refusal) return refuse(refusal, flags, io)
    for (const warning of members.length > 0 ? warnings : []) io.err(`warning: ${escapeLine(warning)}\n`)
    io.out(flags.json ? jsonText(result) : renderPlan(result))
    return exitStatusOf(result, flags)
  } finally {
    transport.close()
  }
}

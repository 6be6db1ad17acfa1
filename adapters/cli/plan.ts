import * as E from 'fp-ts/lib/Either.js'
import { placementController } from '../../core/controllers/placement/controller.js'
import { renderProblem } from '../../core/objects/errors/render.js'
import type { DecodeError } from '../../core/objects/codecs.js'
import { escapeLine } from '../../core/objects/text/terminal.js'
import { realClock } from '../kubernetes/real-clock.js'
import { RealTransport } from '../kubernetes/real-transport.js'
import { type FleetConfig, loadConfig } from '../operator/config.js'
import { illegalLabelsOf } from '../operator/config-labels.js'
import { accessesOf } from '../operator/connect.js'
import { findDuplicates } from '../operator/duplicates.js'
import { makePlan } from '../plan/plan.js'
import { renderPlan } from '../plan/render.js'
import { EXIT, type Io, jsonText } from './terminal/io.js'
import { printWarnings } from './terminal/problems.js'
import { ClusterClient } from '../kubernetes/cluster-client.js'

export interface PlanFlags {
  readonly config: string
  readonly kubeconfig?: string
  readonly json?: boolean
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
  const objection = objectionTo(config.right)
  if (objection) return refuse(objection, flags, io)
  const { env, workingFolder } = io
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
    const result = await makePlan({
      hub: hub.name,
      members,
      transport,
      clock: realClock,
      concurrency: limits.concurrency,
    })
    const { refusal, warnings } = await identifying
    if (refusal) return refuse(refusal, flags, io)
    for (const warning of members.length > 0 ? warnings : []) io.err(`warning: ${escapeLine(warning)}\n`)
    io.out(flags.json ? jsonText(result) : renderPlan(result))
    return result.complete ? EXIT.passed : EXIT.failed
  } finally {
    transport.close()
  }
}

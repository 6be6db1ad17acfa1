import type { Problem } from '../../core/objects/codecs.js'
import { illegalLabels } from '../../core/objects/illegal-labels.js'
import { illegalRoutingLabels } from '../../core/routing/written-routing.js'
import type { FleetConfig } from './config.js'

const messagesOf = (problems: readonly Problem[]): readonly string[] => problems.map(({ message }) => message)

/** A configuration's illegal labels, with their places. Those that `before` had on the same member are left out. */
export function illegalLabelsOf(config: FleetConfig, before?: FleetConfig): readonly Problem[] {
  const ofMembers = config.members.flatMap(({ name, context, labels }, index) => {
    const had = (before?.members ?? [])
      .filter((earlier) => earlier.name === name || earlier.context === context)
      .flatMap((earlier) => messagesOf(illegalLabels(earlier.labels, [])))
    return illegalLabels(labels, ['members', index, 'labels']).filter(({ message }) => !had.includes(message))
  })
  const routed = messagesOf(illegalRoutingLabels(before?.written.routing))
  const ofRouting = illegalRoutingLabels(config.written.routing).filter(
    ({ message }) => !routed.includes(message),
  )
  return config.refuse([...ofMembers, ...ofRouting]).problems
}

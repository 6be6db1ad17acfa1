import { isFields } from '../../../../../core/objects/json/fields.js'
import { type HistoryGenerator, settingsOf } from '../../generator.js'

const KINDS: readonly unknown[] = ['Placement', 'PlacementSnapshot']

function widened<A>(value: A): A {
  if (Array.isArray(value)) return value.map(widened) as A
  if (!isFields(value)) return value
  const entries = Object.entries(value).map(([key, each]) => [
    key,
    key === 'kind' && KINDS.includes(each) ? `Cluster${String(each)}` : widened(each),
  ])
  return Object.fromEntries(entries) as A
}

/** Plays another generator with a ClusterPlacement for each of its Placements, none of which may name a namespace. */
export function clusterWide({ name, setting, actions, ...rest }: HistoryGenerator): HistoryGenerator {
  return {
    ...rest,
    name: `${name}, cluster-wide`,
    setting: settingsOf(setting).map(widened),
    actions: Object.fromEntries(Object.entries(actions).map(([key, action]) => [key, action.map(widened)])),
  }
}

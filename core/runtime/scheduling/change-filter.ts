import type { KubeObject } from '../../objects/object.js'
import type { Source } from '../../programs/controller.js'
import { matchesQuery, type Query } from '../caches/query.js'
import type { Change } from '../caches/watched-kind.js'

/** Whether one living object stayed within the watch. No other change may be skipped. */
const isEdit = (before: KubeObject, after: KubeObject, query: Query): boolean =>
  before.metadata.uid === after.metadata.uid &&
  !before.metadata.deletionTimestamp === !after.metadata.deletionTimestamp &&
  matchesQuery(query, before) &&
  matchesQuery(query, after)

/** Says which changes matter to a source. Its `when` is asked once for each, and one that throws skips nothing. */
export function changeFilter(
  source: Source,
  query: Query,
  report: (object: KubeObject, thrown: unknown) => void,
): (change: Change) => boolean {
  if (!source.when) return () => true
  const judge = ({ before, after }: Change): boolean => {
    if (!before || !after || !isEdit(before, after, query)) return true
    try {
      return Boolean(source.when?.(before, after))
    } catch (thrown) {
      report(after, thrown)
      return true
    }
  }
  let last: { readonly change: Change; readonly matters: boolean } | undefined
  return (change) => {
    if (last?.change !== change) last = { change, matters: judge(change) }
    return last.matters
  }
}

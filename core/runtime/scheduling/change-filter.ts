import type { KubeObject } from '../../objects/object.js'
import { definitionIn } from '../../objects/typed/typed-kind.js'
import type { Source } from '../../programs/controller.js'
import { checked } from '../../programs/misfits.js'
import { matchesQuery, type Query } from '../caches/query.js'
import type { Change } from '../caches/subscribers.js'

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
  cluster: string,
  report: (object: KubeObject, thrown: unknown) => void,
): (change: Change) => boolean {
  if (!source.when) return () => true
  const definition = definitionIn(source)
  const judge = ({ before, after }: Change): boolean => {
    if (!before || !after || !isEdit(before, after, query)) return true
    try {
      return Boolean(source.when?.(checked(before, definition, cluster), checked(after, definition, cluster)))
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

import type { KubeObject } from '../../../core/objects/object.js'
import { at, type Column, column, NAME, numberAt, since, text, textAt, wide } from './column.js'

/** Where one of the two Event APIs keeps what they name differently. */
type Paths = Readonly<
  Record<'about' | 'message' | 'source' | 'reporter' | 'first' | 'last' | 'count', string>
>

function eventColumns(paths: Paths): readonly Column[] {
  const first = (event: KubeObject): unknown => at(event, paths.first) ?? at(event, 'eventTime')
  const latest = (event: KubeObject): unknown =>
    at(event, 'series.lastObservedTime') ?? at(event, paths.last) ?? first(event)
  const subject = (event: KubeObject): string =>
    [textAt(event, `${paths.about}.kind`).toLowerCase(), textAt(event, `${paths.about}.name`)]
      .filter(Boolean)
      .join('/')
  const source = (event: KubeObject): string =>
    [
      textAt(event, `${paths.source}.component`) || textAt(event, paths.reporter),
      textAt(event, `${paths.source}.host`) || textAt(event, 'reportingInstance'),
    ]
      .filter(Boolean)
      .join(', ')
  return [
    column('Last Seen', (event, nowMs) => since(latest(event), nowMs)),
    column('Type', text('type')),
    column('Reason', text('reason')),
    column('Object', subject),
    wide('Subobject', text(`${paths.about}.fieldPath`)),
    wide('Source', source),
    column('Message', (event) => textAt(event, paths.message).trim()),
    wide('First Seen', (event, nowMs) => since(first(event), nowMs)),
    wide('Count', (event) => numberAt(event, 'series.count') || numberAt(event, paths.count) || 1),
    { ...NAME, priority: 1 },
  ]
}

export const EVENT_COLUMNS: Readonly<Record<string, readonly Column[]>> = {
  'v1/Event': eventColumns({
    about: 'involvedObject',
    message: 'message',
    source: 'source',
    reporter: 'reportingComponent',
    first: 'firstTimestamp',
    last: 'lastTimestamp',
    count: 'count',
  }),
  'events.k8s.io/v1/Event': eventColumns({
    about: 'regarding',
    message: 'note',
    source: 'deprecatedSource',
    reporter: 'reportingController',
    first: 'deprecatedFirstTimestamp',
    last: 'deprecatedLastTimestamp',
    count: 'deprecatedCount',
  }),
}

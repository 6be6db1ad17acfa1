import type { KubeObject } from '../../../core/objects/object.js'
import { EVENTS_NAMES } from '../kinds/events/view.js'
import { at, type Column, column, NAME, numberAt, since, text, textAt, wide } from './column.js'

/** `names` says what an Event API calls the fields of `v1`, where it differs. */
function eventColumns(names: ReadonlyMap<string, string>): readonly Column[] {
  const path = (coreName: string): string => names.get(coreName) ?? coreName
  const [about, origin] = [path('involvedObject'), path('source')]
  const first = (event: KubeObject): unknown => at(event, path('firstTimestamp')) ?? at(event, 'eventTime')
  const latest = (event: KubeObject): unknown =>
    at(event, 'series.lastObservedTime') ?? at(event, path('lastTimestamp')) ?? first(event)
  const subject = (event: KubeObject): string =>
    [textAt(event, `${about}.kind`).toLowerCase(), textAt(event, `${about}.name`)].filter(Boolean).join('/')
  const source = (event: KubeObject): string =>
    [
      textAt(event, `${origin}.component`) || textAt(event, path('reportingComponent')),
      textAt(event, `${origin}.host`) || textAt(event, 'reportingInstance'),
    ]
      .filter(Boolean)
      .join(', ')
  return [
    column('Last Seen', (event, nowMs) => since(latest(event), nowMs)),
    column('Type', text('type')),
    column('Reason', text('reason')),
    column('Object', subject),
    wide('Subobject', text(`${about}.fieldPath`)),
    wide('Source', source),
    column('Message', (event) => textAt(event, path('message')).trim()),
    wide('First Seen', (event, nowMs) => since(first(event), nowMs)),
    wide('Count', (event) => numberAt(event, 'series.count') || numberAt(event, path('count')) || 1),
    { ...NAME, priority: 1 },
  ]
}

export const EVENT_COLUMNS: Readonly<Record<string, readonly Column[]>> = {
  'v1/Event': eventColumns(new Map()),
  'events.k8s.io/v1/Event': eventColumns(EVENTS_NAMES),
}

import { type Fields, isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import { Verbatim, immutable } from '../../contract/field-error.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { JudgedWrite } from '../../contract/kind-rules.js'
import { EVENTS_NAMES } from './view.js'
import type { Findings } from '../generic/findings.js'

/** Reads a field by its name in `v1`, which is also the name that errors use in both APIs. */
type Read = (coreName: string) => unknown

const MAX_WORD_BYTES = 128
const MAX_NOTE_BYTES = 1024
const REFERENCE_KEYS = ['Kind', 'Namespace', 'Name', 'UID', 'APIVersion', 'ResourceVersion', 'FieldPath']
const OLD_STYLE = ['firstTimestamp', 'lastTimestamp', 'count', 'source']
const FIXED = [
  ...['involvedObject', 'reason', 'message', 'source', 'firstTimestamp', 'lastTimestamp', 'count'],
  ...['reason', 'type', 'eventTime', 'action', 'related', 'reportingController', 'reportingInstance'],
]

const readerOf =
  (event: KubeObject): Read =>
  (name) =>
    event[EVENTS_NAMES.get(name) ?? name]

/** The first instant of year 1 is stored as no time at all, but counts as one in the request that sends it. */
const withSentTime = (event: KubeObject, { sent }: JudgedWrite): KubeObject =>
  !event.eventTime && sent?.eventTime ? { ...event, eventTime: sent.eventTime } : event

function checkNamespace(found: Findings, { metadata: { namespace } }: KubeObject, read: Read): void {
  const subject = valueAt(read('involvedObject'), 'namespace') ?? ''
  const fits = read('eventTime')
    ? subject !== '' || namespace === 'default' || namespace === 'kube-system'
    : namespace === (subject || 'default')
  if (!fits) found.invalid('involvedObject.namespace', subject, 'does not match event.namespace')
}

/** An event without an `eventTime` is one of the old kind, of which hardly anything is asked. */
function checkShared(found: Findings, event: KubeObject, read: Read, controllerField: string): void {
  checkNamespace(found, event, read)
  if (!read('eventTime')) return
  const text = (field: string): string => String(read(field) ?? '')
  const limit = (field: string, maxBytes: number): void => {
    if (utf8Length(text(field)) > maxBytes)
      found.invalid(field, '', `can have at most ${maxBytes} characters`)
  }
  if (!read(controllerField)) found.required(controllerField)
  found.format(controllerField, text(controllerField), qualifiedNameObjections)
  for (const field of ['reportingInstance', 'action', 'reason']) {
    if (!read(field)) found.required(field)
    limit(field, MAX_WORD_BYTES)
  }
  limit('message', MAX_NOTE_BYTES)
}

function checkSeries(found: Findings, series: Fields): void {
  if (Number(series.count ?? 0) < 2) found.invalid('series.count', '', 'should be at least 2')
  if (!series.lastObservedTime) found.required('series.lastObservedTime')
}

function checkNew(found: Findings, read: Read): void {
  const type = String(read('type') ?? '')
  if (!read('eventTime')) found.required('eventTime')
  if (type !== 'Normal' && type !== 'Warning') found.invalid('type', '', `has invalid value: ${type}`)
  for (const field of OLD_STYLE)
    if (read(field) && !jsonEqual(read(field), {})) found.invalid(field, '', 'needs to be unset')
}

/** A value as a message shows it: a struct has all its fields, under the server's own names. */
function shown(field: string, value: unknown): unknown {
  if (isFields(value)) {
    const texts = new Map(Object.entries(value).map(([key, text]) => [key.toLowerCase(), text]))
    const keys = field === 'source' ? ['Component', 'Host'] : REFERENCE_KEYS
    return new Verbatim(Object.fromEntries(keys.map((key) => [key, texts.get(key.toLowerCase()) ?? ''])))
  }
  if (value !== undefined) return value
  return field === 'count' ? 0 : field === 'related' ? null : ''
}

function checkChange(found: Findings, read: Read, readOld: Read): void {
  for (const field of FIXED)
    if (!jsonEqual(read(field), readOld(field))) found.add(immutable(field, shown(field, read(field))))
}

/** For `v1`, where any field may change. */
export function checkCoreEvent(found: Findings, decoded: KubeObject, write: JudgedWrite): void {
  const event = withSentTime(decoded, write)
  checkShared(found, event, (name) => event[name], 'reportingComponent')
}

/** For `events.k8s.io/v1`, where only the series and the metadata may change. */
export function checkEvent(found: Findings, decoded: KubeObject, write: JudgedWrite): void {
  const { old } = write
  const event = withSentTime(decoded, write)
  checkShared(found, event, readerOf(event), 'reportingController')
  if (isFields(event.series) && !jsonEqual(event.series, old?.series)) checkSeries(found, event.series)
  if (old) checkChange(found, readerOf(decoded), readerOf(old))
  else checkNew(found, readerOf(event))
}

import { type Fields, isFields, jsonEqual, valueAt } from '../../../../core/objects/json/fields.js'
import type { KubeObject } from '../../../../core/objects/object.js'
import { utf8Length } from '../../../../core/objects/text/utf8.js'
import {
  type FieldError,
  NO_ERRORS,
  Verbatim,
  immutable,
  invalid,
  required,
} from '../../contract/field-error.js'
import { objectionsAt } from '../../validation/metadata.js'
import { qualifiedNameObjections } from '../../validation/names.js'
import type { Write } from '../../contract/kind-rules.js'
import { EVENTS_NAMES } from './view.js'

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
const withSentTime = (event: KubeObject, { sent }: Write): KubeObject =>
  !event.eventTime && sent?.eventTime ? { ...event, eventTime: sent.eventTime } : event

function validateNamespace({ metadata }: KubeObject, read: Read): readonly FieldError[] {
  const subject = valueAt(read('involvedObject'), 'namespace') ?? ''
  const { namespace } = metadata
  const fits = read('eventTime')
    ? subject !== '' || namespace === 'default' || namespace === 'kube-system'
    : namespace === (subject || 'default')
  return fits ? NO_ERRORS : [invalid('involvedObject.namespace', subject, 'does not match event.namespace')]
}

/** An event without an `eventTime` is one of the old kind, of which hardly anything is asked. */
function validateShared(event: KubeObject, read: Read, controllerField: string): readonly FieldError[] {
  const errors = [...validateNamespace(event, read)]
  if (!read('eventTime')) return errors
  const text = (field: string): string => String(read(field) ?? '')
  const limit = (field: string, maxBytes: number): void => {
    if (utf8Length(text(field)) > maxBytes)
      errors.push(invalid(field, '', `can have at most ${maxBytes} characters`))
  }
  const controller = text(controllerField)
  if (!controller) errors.push(required(controllerField))
  errors.push(...objectionsAt(controllerField, controller, qualifiedNameObjections(controller)))
  for (const field of ['reportingInstance', 'action', 'reason']) {
    if (!read(field)) errors.push(required(field))
    limit(field, MAX_WORD_BYTES)
  }
  limit('message', MAX_NOTE_BYTES)
  return errors
}

function validateSeries(event: KubeObject): readonly FieldError[] {
  const series = event.series as Fields | undefined
  if (!series) return NO_ERRORS
  return NO_ERRORS.concat(
    Number(series.count ?? 0) < 2 ? invalid('series.count', '', 'should be at least 2') : NO_ERRORS,
    series.lastObservedTime ? NO_ERRORS : required('series.lastObservedTime'),
  )
}

function validateNew(event: KubeObject, read: Read): readonly FieldError[] {
  const isSet = (field: string): boolean => !!read(field) && !jsonEqual(read(field), {})
  const { type = '' } = event
  return validateSeries(event).concat(
    event.eventTime ? NO_ERRORS : required('eventTime'),
    type === 'Normal' || type === 'Warning'
      ? NO_ERRORS
      : invalid('type', '', `has invalid value: ${String(type)}`),
    OLD_STYLE.filter(isSet).map((field) => invalid(field, '', 'needs to be unset')),
  )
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

function validateChange(event: KubeObject, read: Read, old: KubeObject): readonly FieldError[] {
  const readOld = readerOf(old)
  const changed = FIXED.filter((field) => !jsonEqual(read(field), readOld(field)))
  return (jsonEqual(event.series, old.series) ? NO_ERRORS : validateSeries(event)).concat(
    changed.map((field) => immutable(field, shown(field, read(field)))),
  )
}

/** For `v1`, where any field may change. */
export function validateCoreEvent(decoded: KubeObject, write: Write): readonly FieldError[] {
  const event = withSentTime(decoded, write)
  return validateShared(event, (name) => event[name], 'reportingComponent')
}

/** For `events.k8s.io/v1`, where only the series and the metadata may change. */
export function validateEvent(decoded: KubeObject, write: Write): readonly FieldError[] {
  const { old } = write
  const event = withSentTime(decoded, write)
  const read = readerOf(event)
  return validateShared(event, read, 'reportingController').concat(
    old ? validateChange(decoded, readerOf(decoded), old) : validateNew(event, read),
  )
}

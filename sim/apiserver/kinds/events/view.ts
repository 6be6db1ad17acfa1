import type { KubeObject } from '../../../../core/objects/object.js'
import { definition } from '../../schema/built-in.js'
import { decodeTyped } from '../../schema/decode.js'
import type { View } from '../../contract/kind-rules.js'

/** The fields whose name in `events.k8s.io/v1` differs from that in `v1`. */
const CORE_NAMES = new Map([
  ['regarding', 'involvedObject'],
  ['note', 'message'],
  ['reportingController', 'reportingComponent'],
  ['deprecatedSource', 'source'],
  ['deprecatedFirstTimestamp', 'firstTimestamp'],
  ['deprecatedLastTimestamp', 'lastTimestamp'],
  ['deprecatedCount', 'count'],
])

/** The same fields, from `v1` to `events.k8s.io/v1`. */
export const EVENTS_NAMES: ReadonlyMap<string, string> = new Map(
  [...CORE_NAMES].map(([events, core]) => [core, events]),
)

const conversion =
  (apiVersion: string, struct: string, names: ReadonlyMap<string, string>) =>
  ({ metadata, ...fields }: KubeObject): KubeObject => {
    const renamed = Object.fromEntries(
      Object.entries(fields).map(([key, value]) => [names.get(key) ?? key, value]),
    )
    // Decoding again adds and drops the zero values in which the two structs differ.
    return { ...(decodeTyped(definition(struct), renamed).value as KubeObject), apiVersion, metadata }
  }

/** Shows the stored `v1` events in `events.k8s.io/v1`. */
export const eventView: View = {
  toStored: conversion('v1', 'io.k8s.api.core.v1.Event', CORE_NAMES),
  fromStored: conversion('events.k8s.io/v1', 'io.k8s.api.events.v1.Event', EVENTS_NAMES),
}

import { own } from '../../../core/objects/json/fields.js'
import type { StepOptions } from '../format/values.js'
import { expectEvents, expectQuiet, wait } from './activity.js'
import {
  crash,
  delayRequests,
  expireWatches,
  failCalls,
  failRequests,
  heal,
  lagWatch,
  mutate,
  partition,
  pause,
  staleReads,
} from './faults.js'
import { join, leave, relabel } from './membership.js'
import { addNode, failPods, startNode, stopNode } from './nodes.js'
import { expect, expectAbsent, expectCount } from './objects.js'
import type { CommonOption, Verb, VerbOption } from './verb.js'
import { apply, patch, remove } from './writes.js'

/** An entry here is a verb in scenario files, in their type and schema, and a method of `Fleet`. */
export const verbs = {
  /** Forced server-side apply, namespaces and CRDs first. */
  apply,
  /** JSON merge patch of the object that the patch names. */
  patch,
  /** Deletes objects, which must exist unless the step is optional. */
  delete: remove,
  /** Lets time pass: `500ms`, `90s`, `5m`, `1h`. */
  wait,
  /** Lets time pass until the objects match: maps by subset, list items in any order, null for absent. */
  expect,
  /** Lets time pass until the objects are gone. */
  expectAbsent,
  /** Lets time pass until the namespace has that many objects of a kind. */
  expectCount,
  /** Lets time pass until there are that many such events, or else at least one. */
  expectEvents,
  /** Once idle, the controllers write nothing but Leases and Events for that long. */
  expectQuiet,
  /** Cuts the controllers off from a cluster: its watches end, and its requests fail at once. */
  partition,
  /** Ends a partition. */
  heal,
  /** The controllers lose their memory and restart: now, or when they have sent that many more writes. */
  crash,
  /** The cluster's watch events arrive that late; `0s` ends it. */
  lagWatch,
  /** Caches that start from now on see the cluster as it was that long ago; `0s` ends it. */
  staleReads,
  /** The cluster's watches end with 410 Gone. */
  expireWatches,
  /** The next matching requests to the cluster fail. With `applied`, a write lands all the same. */
  failRequests,
  /** The next matching requests reach the cluster that much later, even if their sender has crashed or timed out. */
  delayRequests,
  /** The next calls to an outside service fail. With `applied`, the handler runs all the same. */
  failCalls,
  /** The process freezes for that long, and then goes on with what it believed. */
  pause,
  /** A mutating webhook: a strategic merge patch on each of the controllers' writes of a kind. */
  mutate,
  /** Registers a running node in the step's cluster. */
  addNode,
  /** The node stops sending heartbeats. */
  stopNode,
  /** The node sends heartbeats again, and reports Ready. */
  startNode,
  /** In the step's cluster, containers of that image crash and never become ready. */
  failPods,
  /** Adds a member, or brings back one that has left. */
  join,
  /** Takes a member out of the fleet. It keeps its objects. */
  leave,
  /** Replaces the labels of the step's cluster. */
  relabel,
}

export type Verbs = typeof verbs
export type VerbName = keyof Verbs
export type ValueOf<V extends VerbName> = Verbs[V]['value']['_A']
export type OptionsOf<V extends VerbName> = Pick<StepOptions, CommonOption | Verbs[V]['options'][number]>

/** One verb with its value, and the options that it takes. */
export type Step = { [V in VerbName]: { readonly [K in V]: ValueOf<V> } & OptionsOf<V> }[VerbName]

export const verbNames = Object.keys(verbs) as readonly VerbName[]

export const verbNamed = (name: VerbName): Verb<unknown, VerbOption> =>
  verbs[name] as Verb<unknown, VerbOption>

export const verbsIn = (step: object): readonly VerbName[] =>
  verbNames.filter((name) => own(step as Record<string, unknown>, name) !== undefined)

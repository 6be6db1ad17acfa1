import type { HistoryGenerator } from '../../generator.js'
import { placementFeatures } from '../features.js'
import { customResources } from './custom-resources.js'
import { copies, racing, revisions } from './data.js'
import { access, busyHub, jobsAndClaims, services } from './kinds.js'
import { podFields, repeats } from './pod-fields.js'
import { capacity, replicas } from './replicas.js'
import { rivals } from './rivals.js'

const branches = [
  'removing leftover parts of a snapshot',
  'the hub did not confirm a delete',
  'a conflict ended the pass',
  'a member could not be read',
  'checking whether a member with only conflicts holds copies',
  'leaving the copies of a deleted placement',
  'a status write with a transition got no clear answer',
  'an event will be sent again',
]

/** Histories for the built-in placement controller. They take turns, so one that is listed twice has twice the share. */
export const placementGenerators: readonly HistoryGenerator[] = [
  copies,
  racing,
  rivals,
  replicas,
  revisions,
  services,
  access,
  jobsAndClaims,
  customResources,
  racing,
  rivals,
  replicas,
  capacity,
  busyHub,
  podFields,
  repeats,
].map((generator) => ({ ...generator, branches, features: placementFeatures }))

import type fc from 'fast-check'
import type { Sequence } from '../../../sim/apiserver/recorded/sequence.js'
import { roleSequences, signingSequences } from './access.js'
import { claim, events, lease, node, service, serviceAccount } from './cluster-kinds.js'
import { madeDefinitions, madeResources } from './custom/definitions.js'
import { configMap, gadgets, namespace, secret, widget } from './data-kinds.js'
import { sequencesOf } from './requests.js'
import { daemonSet, deployment, job, pod, replicaSet, statefulSet } from './workload-kinds.js'

const subjects = [
  configMap,
  secret,
  namespace,
  widget,
  gadgets,
  pod,
  deployment,
  replicaSet,
  statefulSet,
  daemonSet,
  job,
  service,
  claim,
  serviceAccount,
  node,
  lease,
  events,
].map((versions) => [versions].flat())

export const sequencesByKind: ReadonlyMap<string, fc.Arbitrary<Sequence>> = new Map([
  ...subjects.map((versions) => [versions[0]!.kind, sequencesOf(...versions)] as const),
  ['Role', roleSequences],
  ['CertificateSigningRequest', signingSequences],
  ['MadeResource', madeResources],
  ['MadeDefinition', madeDefinitions],
])

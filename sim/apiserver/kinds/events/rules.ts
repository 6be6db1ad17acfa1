import { dnsSubdomainName, pathSegmentName } from '../../validation/names.js'
import { fieldAt, fieldsAt } from '../generic/hooks.js'
import type { KindRules } from '../../contract/kind-rules.js'
import { checkCoreEvent, checkEvent } from './validate.js'
import { eventView } from './view.js'
import { checkedBy } from '../generic/findings.js'

const referenceFields = (field: string): readonly string[] =>
  ['kind', 'namespace', 'name', 'uid', 'apiVersion', 'resourceVersion', 'fieldPath'].map(
    (key) => `${field}.${key}`,
  )

const sourceOf = fieldAt('source.component')
const reporterOf = fieldAt('reportingComponent')

export const coreEventRules: KindRules = {
  checksMetadataLast: true,
  nameRule: pathSegmentName,
  anyFinalizerName: true,
  selectableFields: new Map([
    ...fieldsAt(...referenceFields('involvedObject'), 'reason', 'reportingComponent', 'type'),
    ['source', (event) => sourceOf(event) || reporterOf(event)],
  ]),
  validate: checkedBy(checkCoreEvent),
}

export const eventRules: KindRules = {
  storage: 'events',
  view: eventView,
  validatedAs: { apiVersion: 'v1', kind: 'Event' },
  nameRule: dnsSubdomainName,
  selectableFields: fieldsAt(...referenceFields('regarding'), 'reason', 'reportingController', 'type'),
  validate: checkedBy(checkEvent),
}

import { bindingRules, roleRules } from '../kinds/access/roles.js'
import { signingRequestRules } from '../kinds/access/signing-request.js'
import { apiServiceRules } from '../kinds/admission/api-service.js'
import { admissionPolicyRules, webhookConfigurationRules } from '../kinds/admission/webhooks.js'
import { configMapRules } from '../kinds/config-map.js'
import { definitionRules } from '../kinds/custom-resource-definition.js'
import { coreEventRules, eventRules } from '../kinds/events/rules.js'
import { leaseRules } from '../kinds/lease.js'
import { namespaceRules } from '../kinds/namespace.js'
import { nodeRules } from '../kinds/node.js'
import { ipAddressRules, serviceCidrRules } from '../kinds/networking/address-ranges.js'
import { endpointSliceRules, endpointsRules } from '../kinds/networking/endpoints.js'
import { ingressClassRules, ingressRules } from '../kinds/networking/ingress.js'
import { networkPolicyRules } from '../kinds/networking/network-policy.js'
import { priorityClassRules, runtimeClassRules } from '../kinds/policy/classes.js'
import {
  resourceClaimRules,
  resourceClaimTemplateRules,
  resourceSliceRules,
} from '../kinds/policy/devices.js'
import { flowSchemaRules, priorityLevelRules } from '../kinds/policy/flow-control.js'
import { limitRangeRules } from '../kinds/policy/limit-range.js'
import { resourceQuotaRules } from '../kinds/policy/resource-quota.js'
import {
  csiDriverRules,
  storageCapacityRules,
  volumeAttachmentRules,
  volumeAttributesClassRules,
} from '../kinds/policy/storage-drivers.js'
import { podRules } from '../kinds/pod/rules.js'
import { podTemplateRules, withTemplateAt } from '../kinds/pod/template.js'
import type { KindRules } from '../contract/kind-rules.js'
import { secretRules } from '../kinds/secret.js'
import { serviceAccountRules } from '../kinds/service-account.js'
import { serviceRules } from '../kinds/service/rules.js'
import { deploymentRules } from '../kinds/workloads/deployment.js'
import { jobRules } from '../kinds/workloads/jobs/job.js'
import { replicaSetRules, replicationControllerRules } from '../kinds/workloads/replica-set.js'
import { statefulSetRules } from '../kinds/workloads/stateful-set.js'
import { daemonSetRules } from '../kinds/workloads/daemon-set.js'
import { cronJobRules } from '../kinds/workloads/jobs/cron-job.js'
import { disruptionBudgetRules } from '../kinds/workloads/disruption-budget.js'
import { autoscalerRules } from '../kinds/workloads/autoscaler/autoscaler.js'
import { autoscalerV1Rules } from '../kinds/workloads/autoscaler/v1.js'
import { claimRules } from '../kinds/storage/claim.js'
import { volumeRules } from '../kinds/storage/volume.js'
import { storageClassRules } from '../kinds/storage/storage-class.js'

const TEMPLATE = ['spec', 'template']

/** The built-in kinds that have rules of their own, by `apiVersion/Kind`. These override their traits. */
export const kindRules: ReadonlyMap<string, KindRules> = new Map<string, KindRules>([
  ['apiextensions.k8s.io/v1/CustomResourceDefinition', definitionRules],
  ['coordination.k8s.io/v1/Lease', leaseRules],
  ['events.k8s.io/v1/Event', eventRules],
  ['v1/ConfigMap', configMapRules],
  ['v1/Event', coreEventRules],
  ['v1/Namespace', namespaceRules],
  ['v1/Node', nodeRules],
  ['v1/Pod', podRules],
  ['v1/PodTemplate', podTemplateRules],
  ['v1/Secret', secretRules],
  ['v1/Service', serviceRules],
  ['v1/ServiceAccount', serviceAccountRules],
  ['admissionregistration.k8s.io/v1/MutatingWebhookConfiguration', webhookConfigurationRules],
  ['admissionregistration.k8s.io/v1/ValidatingAdmissionPolicy', admissionPolicyRules],
  ['admissionregistration.k8s.io/v1/ValidatingAdmissionPolicyBinding', admissionPolicyRules],
  ['admissionregistration.k8s.io/v1/ValidatingWebhookConfiguration', webhookConfigurationRules],
  ['apiregistration.k8s.io/v1/APIService', apiServiceRules],
  ['certificates.k8s.io/v1/CertificateSigningRequest', signingRequestRules],
  ['discovery.k8s.io/v1/EndpointSlice', endpointSliceRules],
  ['flowcontrol.apiserver.k8s.io/v1/FlowSchema', flowSchemaRules],
  ['flowcontrol.apiserver.k8s.io/v1/PriorityLevelConfiguration', priorityLevelRules],
  ['networking.k8s.io/v1/IPAddress', ipAddressRules],
  ['networking.k8s.io/v1/ServiceCIDR', serviceCidrRules],
  ['networking.k8s.io/v1/Ingress', ingressRules],
  ['networking.k8s.io/v1/IngressClass', ingressClassRules],
  ['networking.k8s.io/v1/NetworkPolicy', networkPolicyRules],
  ['node.k8s.io/v1/RuntimeClass', runtimeClassRules],
  ['rbac.authorization.k8s.io/v1/ClusterRole', roleRules],
  ['rbac.authorization.k8s.io/v1/ClusterRoleBinding', bindingRules],
  ['rbac.authorization.k8s.io/v1/Role', roleRules],
  ['rbac.authorization.k8s.io/v1/RoleBinding', bindingRules],
  ['resource.k8s.io/v1/ResourceClaim', resourceClaimRules],
  ['resource.k8s.io/v1/ResourceClaimTemplate', resourceClaimTemplateRules],
  ['resource.k8s.io/v1/ResourceSlice', resourceSliceRules],
  ['scheduling.k8s.io/v1/PriorityClass', priorityClassRules],
  ['storage.k8s.io/v1/CSIDriver', csiDriverRules],
  ['storage.k8s.io/v1/CSIStorageCapacity', storageCapacityRules],
  ['storage.k8s.io/v1/VolumeAttachment', volumeAttachmentRules],
  ['storage.k8s.io/v1/VolumeAttributesClass', volumeAttributesClassRules],
  ['v1/Endpoints', endpointsRules],
  ['v1/LimitRange', limitRangeRules],
  ['v1/ResourceQuota', resourceQuotaRules],
  ['apps/v1/Deployment', withTemplateAt(TEMPLATE, deploymentRules)],
  ['batch/v1/Job', withTemplateAt(TEMPLATE, jobRules)],
  ['apps/v1/ReplicaSet', withTemplateAt(TEMPLATE, replicaSetRules)],
  ['v1/ReplicationController', withTemplateAt(TEMPLATE, replicationControllerRules)],
  ['apps/v1/StatefulSet', withTemplateAt(TEMPLATE, statefulSetRules)],
  ['apps/v1/DaemonSet', withTemplateAt(TEMPLATE, daemonSetRules)],
  ['batch/v1/CronJob', withTemplateAt(['spec', 'jobTemplate', ...TEMPLATE], cronJobRules)],
  ['policy/v1/PodDisruptionBudget', disruptionBudgetRules],
  ['autoscaling/v2/HorizontalPodAutoscaler', autoscalerRules],
  ['autoscaling/v1/HorizontalPodAutoscaler', autoscalerV1Rules],
  ['v1/PersistentVolumeClaim', claimRules],
  ['v1/PersistentVolume', volumeRules],
  ['storage.k8s.io/v1/StorageClass', storageClassRules],
])

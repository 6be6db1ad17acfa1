/** Marks the Pod with which a kubelet shows one that it runs from a file. */
export const MIRROR_ANNOTATION = 'kubernetes.io/config.mirror'

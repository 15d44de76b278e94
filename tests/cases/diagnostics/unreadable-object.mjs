const cluster = { kind: "Cluster", metadata: { name: "member1" } };
cluster.metadata.labels = cluster;

export default cluster;

# run: eval
Warning  FailedScheduling  9s  default-scheduler  0/1 nodes are available: 1 node(s) had untolerated taint {gpu: }.

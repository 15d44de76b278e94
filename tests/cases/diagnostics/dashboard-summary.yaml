{"objectMeta": {"name": "member1"}, "ready": "True"}

NAME      VERSION   MODE   READY   AGE
member1   v1.34.3   Push   False   9d

task: create a tag
command: git tag TAG && git push origin TAG
words: '\b(create|push|make) (a |the |new )*tag|태그.{0,3} ?(생성|만들)'
unless_tools: [create_tag]
